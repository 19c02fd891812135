with logs as (
    select
        trace_id,
        span_id,
        bool_or(has_text) as has_text
    from {{ ref('stg_otel__records') }}
    where is_log
    group by trace_id, span_id
),

spans as (
    select
        records.* exclude (picked, evaluations, has_text),  -- noqa: RF02
        records.has_text or coalesce(logs.has_text, false) as has_text,
        coalesce(records.kind = 'model', false) as is_model,
        coalesce(records.kind = 'embedding', false) as is_embedding,
        coalesce(records.input_tokens, records.output_tokens) is not null as has_usage
    from {{ ref('stg_otel__records') }} as records
    left join logs on records.trace_id = logs.trace_id and records.span_id = logs.span_id
    where records.run_key is not null and not records.is_log
),

nested as (
    select
        *,
        unnest(callers || holders) as outer_id
    from spans
    where not is_embedding
),

below as (
    select
        trace_id,
        outer_id as span_id,
        bool_or(is_model or has_usage) as has_call,
        bool_or(is_model) as has_model,
        bool_or(has_usage) as has_usage,
        bool_or(cost is not null) as has_cost,
        bool_or(has_text) as has_text
    from nested
    group by trace_id, outer_id
),

-- What a span repeats of those below it is left to them.
innermost as (
    select
        spans.*,
        spans.has_usage and not coalesce(below.has_usage, false) as gives_tokens,
        spans.cost is not null and not coalesce(below.has_cost, false) as gives_cost,
        spans.cost is not null or coalesce(below.has_cost, false) as has_cost,
        spans.has_text and not coalesce(below.has_text, false) as gives_text,
        not spans.is_embedding
        and case
            when spans.is_model then not coalesce(below.has_model, false)
            else spans.has_usage and not coalesce(below.has_call, false)
        end as is_call
    from spans
    left join below on spans.trace_id = below.trace_id and spans.span_id = below.span_id
),

above as (
    select
        nested.trace_id,
        nested.span_id,
        bool_or(innermost.gives_tokens) as gives_tokens,
        bool_or(innermost.gives_cost) as gives_cost,
        bool_or(innermost.gives_text) as gives_text
    from nested
    inner join innermost
        on nested.trace_id = innermost.trace_id and nested.outer_id = innermost.span_id
    group by nested.trace_id, nested.span_id
),

-- Two instrumentations may each record a call, in branches of their own. The fuller record stays.
twins as (
    select distinct
        twin.trace_id,
        twin.span_id
    from innermost as twin
    inner join innermost as kept
        on
            twin.trace_id = kept.trace_id
            and twin.input_tokens = kept.input_tokens
            and twin.output_tokens = kept.output_tokens
    where
        twin.gives_tokens and kept.gives_tokens
        and twin.start_ns < kept.end_ns and kept.start_ns < twin.end_ns
        and coalesce(twin.response_id = kept.response_id, twin.scope != kept.scope)
        and (twin.has_text, twin.agent is not null, twin.gives_cost, twin.span_id)
        < (kept.has_text, kept.agent is not null, kept.gives_cost, kept.span_id)
)

select
    innermost.* exclude (callers, holders),  -- noqa: RF02
    innermost.gives_text
    or (innermost.is_call and not coalesce(above.gives_text, false)) as speaks,
    innermost.is_call
    and innermost.error is null
    and not (innermost.has_usage or coalesce(above.gives_tokens, false)) as lacks_tokens,
    innermost.is_call
    and innermost.error is null
    and not (innermost.has_cost or coalesce(above.gives_cost, false)) as lacks_cost
from innermost
left join above on innermost.trace_id = above.trace_id and innermost.span_id = above.span_id
anti join twins on innermost.trace_id = twins.trace_id and innermost.span_id = twins.span_id
