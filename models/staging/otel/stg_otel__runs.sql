{% set keys = [
    'problem', 'outcome', 'collection', 'benchmark', 'actor', 'arm', 'repeat', 'cluster', 'question',
] %}

with named as (
    select
        run_key,
        {% for key in keys %}
            max(case when key = '{{ key }}' then value end) as named_{{ key }},
        {% endfor %}
        max(grade) as grade,
        string_agg(
            case when starts_with(key, 'factors.') then key[9:] || '=' || value end,
            ' ' order by key
        ) as named_factors
    from {{ ref('stg_otel__values') }}
    group by run_key
),

traces as (
    select
        run_key,
        min(run_id) as run_id,
        first(
            { 'file': source_file, 'line': source_line, 'path': path, 'collection': collection }
            order by depth, start_ns, source_file, record_number
        ) as top,
        first(service order by depth, start_ns, span_id) filter (where service is not null)
            as service,
        -- A team may use several models. The run goes by its first call.
        first({ 'model': model, 'settings': settings } order by start_ns, depth, span_id)
        filter (where is_model and model is not null and error is null and not by_judge)
            as first_call,
        min(model) filter (where (is_model or is_call) and not by_judge) as any_model,
        min(model) filter (where is_call and by_judge) as evaluator_model,
        bool_and(has_root) as has_root,
        first(error order by end_ns desc, span_id asc) filter (where parent_id is null) as error,
        bool_or(speaks) as has_messages,
        min(limit_reached) as limit_reached,
        -- The totals that the spans themselves state: those that are logged for several calls at
        -- once, and those of embeddings, which are no calls.
        {% for name in ['input_tokens', 'output_tokens'] %}
            {% set given = "sum(tokens['" ~ name ~ "']) filter (where gives_tokens and " %}
            case
                when bool_or(pools_tokens) and not bool_or(lacks_tokens and not by_judge)
                    then {{ given ~ 'not is_embedding and not by_judge)' }}
            end as {{ name }},
            case
                when bool_or(is_embedding) then {{ given ~ '(is_embedding or by_judge))' }}
            end as other_{{ name }},
        {% endfor %}
        case
            when bool_or(pools_cost) and not bool_or(lacks_cost and not by_judge)
                then {{ repeatable_sum('case when gives_cost and not by_judge then cost end') }}
        end as cost_usd,
        min(unreadable_time) as unreadable_time,
        min(start_ns) as start_ns,
        max(end_ns) as end_ns
    from {{ ref('stg_otel__spans') }}
    group by run_key
),

runs as (
    select
        traces.*,
        named.* exclude (run_key),  -- noqa: RF02
        options.names,
        coalesce(named.named_collection, traces.top.collection) as collection,
        {{ label_or_unknown('named.named_benchmark') }} as benchmark_id,
        coalesce(named.named_arm, named.named_factors) as given_arm,
        case
            when 'problem' in options.names then {{ problem_id('named.named_problem') }}
            else traces.run_id
        end as problem_uid
    from traces
    inner join named on traces.run_key = named.run_key
    cross join {{ span_options() }} as options
),

-- A run that broke before its first reply stays in its system's denominator.
cast_runs as (
    select
        runs.*,
        coalesce(
            runs.first_call,
            mode(runs.first_call order by runs.first_call) over (
                partition by runs.collection, runs.benchmark_id, runs.given_arm, runs.top.path
            ),
            mode(runs.first_call order by runs.first_call) over (
                partition by runs.collection, runs.benchmark_id, runs.given_arm, runs.service
            )
        ) as setup,
        setup['settings'] as settings,
        coalesce(runs.named_actor, setup['model'], runs.any_model) as actor_model_full,
        {{ stable_key(['runs.benchmark_id', 'actor_model_full', 'runs.service', 'settings']) }}
            as setup_id,
        -- A file of several problems is a launch, and so is a folder of files that have one each.
        case
            when count(distinct runs.problem_uid) over (partition by runs.top.path) > 1
                then regexp_replace(runs.top.path, '\.\w+$', '')
            else regexp_replace(runs.top.path, '/?[^/]*$', '')
        end as launch
    from runs
    where runs.problem_uid is not null
),

setups as (
    select distinct
        cast_runs.setup_id,
        cast_runs.benchmark_id,
        cast_runs.actor_model_full as actor_model,
        cast_runs.service as agent,
        cast_runs.settings
    from cast_runs
    where cast_runs.given_arm is null
),

described as (
    {{ describe_setups('setups') }}
),

compared as (
    select
        cast_runs.*,
        described.setup_name,
        described.labels,
        {{ label_or_unknown(actor_name('cast_runs.actor_model_full')) }} as actor_model,
        count(distinct cast_runs.launch) over (
            partition by
                cast_runs.collection, cast_runs.setup_id, cast_runs.problem_uid,
                cast_runs.named_repeat
        ) > 1 as is_relaunched
    from cast_runs
    left join described on cast_runs.setup_id = described.setup_id and cast_runs.given_arm is null
)

select
    * exclude (first_call, any_model, is_relaunched),
    -- Launches that ran the same problems may be two systems, so they are not pooled unasked.
    given_arm is null
    and bool_or(is_relaunched) over (partition by collection, setup_id) as is_named_by_place,
    case
        when given_arm is not null then given_arm
        when 'arm' in names then 'unknown'
        when is_named_by_place then coalesce(nullif(launch, ''), 'default')
        else setup_name
    end as arm,
    {{ trajectory_id(
        'collection', 'benchmark_id', 'actor_model', 'arm', 'problem_uid', 'run_key'
    ) }} as trajectory_id
from compared
