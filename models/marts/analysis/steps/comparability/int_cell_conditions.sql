with labelled as (
    select
        runs.cell_id,
        runs.problem_uid,
        labels.kind,
        labels.name,
        labels.value
    from {{ ref('run_labels') }} as labels
    inner join {{ ref('int_runs') }} as runs on labels.trajectory_id = runs.trajectory_id
    where labels.kind in ('condition', 'factor')
),

columns_as_labels as (
    select
        cell_id,
        problem_uid,
        unnest(['grader', 'config_version']) as name,
        unnest(['grader', 'data_version']) as label_name,
        unnest([evaluator_model, config_version]) as value
    from {{ ref('int_runs') }}
    where coalesce(evaluator_model, config_version) is not null
),

everything as (
    select
        *,
        true as is_label
    from labelled
    union all
    select
        implied.cell_id,
        implied.problem_uid,
        'condition' as kind,
        implied.name,
        implied.value,
        false as is_label
    from columns_as_labels as implied
    anti join labelled on implied.cell_id = labelled.cell_id and implied.label_name = labelled.name
    where implied.value is not null
),

problems as (
    select
        cell_id,
        name,
        bool_or(kind = 'factor') as is_factor,
        bool_or(is_label) as is_label,
        -- One writer's 1.0 is another's 1, but the version 1.16.0 is no number.
        min(regexp_replace(value, '^(-?[0-9]+)\.0+$', '\1')) as lowest,
        max(regexp_replace(value, '^(-?[0-9]+)\.0+$', '\1')) as highest
    from everything
    group by cell_id, name, problem_uid
),

spelled as (
    select distinct
        cell_id,
        name,
        is_factor,
        is_label,
        lowest != highest as differs_between_repeats,
        unnest([lowest, highest]) as value
    from problems
)

select
    cell_id,
    name,
    bool_or(is_factor) as is_factor,
    bool_or(is_label) as is_label,
    -- Tools are upgraded all the time, so that alone is stated, and raises no alarm.
    name = 'harness_version' as is_incidental,
    list(distinct value order by value) as logged_values,
    {{ name_some(quoted('value', '')) }} as shown,
    -- For these, no value means the provider's default or no limit. For the rest, it is unknown.
    name in ('temperature', 'top_p', 'max_tokens', 'reasoning_effort') as is_sampling,
    ends_with(name, '_limit') as is_limit,
    -- A limit or a version may belong to the problem, so it has to hold only between its repeats.
    (bool_or(differs_between_repeats) and not is_incidental)
    or (
        count(distinct value) > 1
        and (is_sampling or bool_or(is_factor) or name in ('grader', 'config_version'))
    ) as is_mixed,
    -- A digest of the whole configuration differs between any two arms or actors.
    name = 'config_version' and bool_and(regexp_matches(value, '^[0-9a-f]{12,}$')) as is_digest
from spelled
group by cell_id, name
