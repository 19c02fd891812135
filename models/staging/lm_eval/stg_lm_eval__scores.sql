{% set wanted = "string_split(" ~ setting('lm_eval_pass', 'string') ~ ", ' ')" %}

with listed as (
    select
        trajectory_id,
        setup_id,
        task,
        filter_name,
        min(record_number) over (partition by source_file, filter_name) as first_line,
        unnest(scores) as score,
        generate_subscripts(scores, 1) as position
    from {{ ref('stg_lm_eval__lines') }}
    where set_aside_reason is null
),

logged as (
    select
        listed.* exclude (score),  -- noqa: RF03
        listed.score.metric,
        listed.score.metric || ',' || listed.filter_name as score_name,
        listed.score.value as logged_value,
        -- A list has a verdict for each part of the task, as in IFEval.
        coalesce({{ as_score('listed.score.value') }}, list_avg(listed.score.parts)) as value,
        listed.score.parts is not null as has_parts
    from listed
),

declared as (
    select
        task,
        unnest(scores) as score
    from {{ ref('stg_lm_eval__tasks') }}
),

directions as (
    select
        declared.task,
        declared.score.name as score_name,
        not bool_and(declared.score.higher_is_better) as lower_is_better
    from declared
    group by declared.task, declared.score.name
),

offered as (
    select
        logged.task,
        logged.score_name,
        directions.lower_is_better,
        bool_and(logged.value in (0, 1) and not logged.has_parts or logged.value is null)
        and count(logged.value) > 0 and directions.lower_is_better is not true as is_verdict,
        count(distinct logged.setup_id) as n_evals,
        min(logged.first_line) as first_line,
        min(logged.position) as position,
        least(
            {% for name in ['logged.score_name', 'logged.metric', 'logged.filter_name'] %}
                list_position({{ wanted }}, min({{ name }}))
                {{- ',' if not loop.last }}
            {% endfor %}
        ) as named_place
    from logged
    left join directions
        on logged.task = directions.task and logged.score_name = directions.score_name
    group by logged.task, logged.score_name, directions.lower_is_better
),

-- The pass is chosen for a task, never for an arm, so that all arms are graded alike.
ranked as (
    select
        *,
        row_number() over (
            partition by task
            order by
                is_verdict desc, named_place asc, n_evals desc, first_line asc, position asc,
                score_name asc
        ) as score_order
    from offered
)

select
    logged.trajectory_id,
    logged.score_name,
    ranked.score_order,
    logged.value,
    case when logged.value is null then logged.logged_value end as unreadable_value,
    case when ranked.is_verdict or logged.has_parts then 0.0 end as range_low,
    case when ranked.is_verdict or logged.has_parts then 1.0 end as range_high,
    ranked.lower_is_better,
    ranked.is_verdict and ranked.score_order = 1 as decides_pass
from logged
inner join ranked on logged.task = ranked.task and logged.score_name = ranked.score_name
