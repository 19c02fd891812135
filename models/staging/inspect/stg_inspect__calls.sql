{{ config(materialized='ephemeral') }}

{% set shape = {
    'model': 'string', 'by_grader': 'boolean', 'is_total': 'boolean',
    'usage': {
        'input_tokens': 'double', 'input_tokens_cache_read': 'double',
        'input_tokens_cache_write': 'double', 'output_tokens': 'double', 'total_tokens': 'double',
        'total_cost': 'double',
    },
} %}

with items as (
    {{ inspect_items('calls', shape) }}
),

calls as (
    select
        items.source_file,
        items.record_number,
        items.position,
        items.logged.model,
        items.logged.by_grader,
        items.logged.is_total,
        items.logged.usage,
        items.logged.usage.input_tokens + coalesce(items.logged.usage.input_tokens_cache_read, 0)
        + coalesce(items.logged.usage.input_tokens_cache_write, 0) as input_with_cache
    from items
),

team_calls as (
    select
        calls.source_file,
        calls.record_number,
        {{ count_true('calls.is_total is null') }} as n_calls,
        max(calls.position) + 1 as last_call_number,
        -- Older logs count cached tokens among the input already, which their total gives away.
        {{ total(as_integer(
            '(case when calls.usage.input_tokens + calls.usage.output_tokens = calls.usage.total_tokens'
            ~ ' then calls.usage.input_tokens else calls.input_with_cache end)'
        )) }} as input_tokens,
        {{ total(as_integer('calls.usage.output_tokens')) }} as output_tokens,
        -- The cost of only the calls that have a price would look like the whole.
        case
            when count(calls.usage.total_cost) = count(calls.usage.output_tokens)
                then {{ repeatable_sum('calls.usage.total_cost') }}
        end as cost_usd
    from calls
    where not calls.by_grader
    group by calls.source_file, calls.record_number
),

graders as (
    select
        source_file,
        record_number,
        min(model) as evaluator_model
    from calls
    where by_grader
    group by source_file, record_number
)

select *  -- noqa: RF02
from team_calls
full join graders using (source_file, record_number)
