{% set shape = {
    'model': 'string', 'by_grader': 'boolean', 'by_user': 'boolean', 'is_total': 'boolean',
    'origin': 'string', 'role': 'string', 'is_cached': 'boolean', 'served_by': 'string',
    'fallback_model': 'string', 'stop_reason': 'string',
    'usage': {
        'input_tokens': 'double', 'input_tokens_cache_read': 'double',
        'input_tokens_cache_write': 'double', 'output_tokens': 'double',
        'reasoning_tokens': 'double', 'total_tokens': 'double', 'total_cost': 'double',
    },
} %}

with items as (
    {{ inspect_items('calls', shape) }}
),

logged as (
    select
        items.source_file,
        items.record_number,
        items.position,
        logs.benchmark_id,
        items.logged.model,
        items.logged.by_grader,
        items.logged.is_total,
        items.logged.is_cached,
        items.logged.stop_reason,
        items.logged.fallback_model,
        case
            when items.logged.model = logs.model and items.logged.fallback_model is null
                then nullif(items.logged.served_by, '')
        end as served_by,
        case
            when items.logged.by_grader or items.logged.by_user then false
            when items.logged.origin in ('environment', 'approval', 'review', 'sentinel', 'setup')
                then false
            when items.logged.origin = 'tool'
                then items.logged.role is null and items.logged.model = logs.model
            when items.logged.is_total and items.logged.model != logs.model
                then not coalesce(items.logged.model in (logs.grader_model, logs.user_model), false)
            else true
        end as by_team,
        -- A reply from Inspect's cache repeats the usage of the call that it copies.
        case when items.logged.is_cached is not true then items.logged.usage end as usage
    from items
    inner join {{ ref('stg_inspect__logs') }} as logs on items.source_file = logs.source_file
),

-- Providers differ on whether the input includes cached tokens, and the output reasoning. What the
-- total holds beyond the two gives it away.
parts as (
    select
        logged.*,
        coalesce(logged.usage.input_tokens_cache_read, 0)
        + coalesce(logged.usage.input_tokens_cache_write, 0) as cached,
        coalesce(logged.usage.reasoning_tokens, 0) as reasoning,
        logged.usage.total_tokens - logged.usage.input_tokens - logged.usage.output_tokens as rest
    from logged
),

calls as (
    select
        parts.*,
        parts.usage.input_tokens + case
            when
                parts.rest in (0, parts.reasoning) and parts.rest != parts.cached
                and parts.cached <= parts.usage.input_tokens
                then 0
            else parts.cached
        end as input_tokens,
        parts.usage.output_tokens + case
            when
                parts.rest in (parts.reasoning, parts.reasoning + parts.cached)
                and parts.rest != parts.cached
                then parts.reasoning
            else 0
        end as output_tokens
    from parts
),

-- Providers answer under a name of their own, so only a departure from the usual one tells.
usual_names as (
    select
        benchmark_id,
        model,
        served_by
    from calls
    where served_by is not null
    group by benchmark_id, model, served_by
    qualify row_number() over (
        partition by benchmark_id, model
        order by ends_with(model, served_by) desc, count(*) desc, served_by asc
    ) = 1
)

select
    calls.source_file,
    calls.record_number,
    count(*) filter (where calls.by_team and calls.is_total is null) as n_calls,
    max(case when calls.by_team then calls.position end) + 1 as last_call_number,
    arg_max(calls.stop_reason, case when calls.by_team then calls.position end) as stop_reason,
    bool_and(case when calls.by_team then calls.is_cached end) as is_replay,
    {% for side in ['input', 'output'] %}
        {% set tokens = as_integer('calls.' ~ side ~ '_tokens') %}
        {{ total('case when calls.by_team then ' ~ tokens ~ ' end') }} as {{ side }}_tokens,
        {{ total('case when not calls.by_team then ' ~ tokens ~ ' end') }}
            as other_{{ side }}_tokens,
    {% endfor %}
    -- The cost of only the calls that have a price would look like the whole.
    case
        when bool_and(
            not calls.by_team or calls.output_tokens is null or calls.usage.total_cost is not null
        ) then {{ repeatable_sum('case when calls.by_team then calls.usage.total_cost end') }}
    end as cost_usd,
    min(case when calls.by_grader then calls.model end) as evaluator_model,
    min(
        case
            when calls.by_team
                then coalesce(calls.fallback_model, nullif(calls.served_by, usual_names.served_by))
        end
    ) as other_model
from calls
left join usual_names
    on calls.benchmark_id = usual_names.benchmark_id and calls.model = usual_names.model
group by calls.source_file, calls.record_number
