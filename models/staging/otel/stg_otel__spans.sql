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
        records.tokens is not null as has_usage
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

wrapped as (
    select
        calls.trace_id,
        calls.span_id,
        wrappers.span_id as wrapper_id,
        wrappers.tokens,
        wrappers.cost,
        wrappers.gives_tokens,
        wrappers.gives_cost,
        wrappers.gives_text,
        count(*) over (partition by nested.trace_id, nested.outer_id) = 1 as is_only_call
    from nested
    inner join innermost as calls
        on nested.trace_id = calls.trace_id and nested.span_id = calls.span_id
    inner join innermost as wrappers
        on nested.trace_id = wrappers.trace_id and nested.outer_id = wrappers.span_id
    where calls.is_call and calls.error is null
),

-- What a span logs of the only call below it is that call's. Of several, it is a total.
above as (
    select
        trace_id,
        span_id,
        bool_or(gives_tokens) as gives_tokens,
        bool_or(gives_cost) as gives_cost,
        bool_or(gives_text) as gives_text,
        min(case when is_only_call and gives_tokens then tokens end) as lent_tokens,
        min(case when is_only_call and gives_cost then cost end) as lent_cost,
        min(case when is_only_call and gives_text then wrapper_id end) as lent_span_id
    from wrapped
    group by trace_id, span_id
),

-- Two instrumentations may each record a call, in branches of their own. Of the spans that overlap
-- in time and have the same tokens, those of one recorder stay: the fullest. A recorder is known by
-- its scope, and a response that one scope has twice shows a second.
alike as (
    select
        trace_id,
        span_id,
        start_ns,
        response_id,
        has_text,
        agent,
        gives_cost,
        [tokens['input_tokens'], tokens['output_tokens']] as counts,
        concat(scope, row_number() over (
            partition by trace_id, scope, counts, coalesce(response_id, span_id)
            order by has_text desc, agent is null asc, span_id asc
        )) as recorder,
        coalesce(start_ns >= max(end_ns) over earlier, true) as is_apart
    from innermost
    where gives_tokens
    window earlier as (
        partition by trace_id, counts order by start_ns, span_id
        rows between unbounded preceding and 1 preceding
    )
),

bursts as (
    select
        *,
        sum(cast(is_apart as bigint))
            over (partition by trace_id, counts order by start_ns, span_id) as burst
    from alike
),

recordings as (
    select
        trace_id,
        counts,
        burst,
        list(span_id order by span_id) as span_ids,
        list(response_id order by span_id) as response_ids,
        (count(*), bool_or(has_text), count(agent), bool_or(gives_cost), recorder) as fullness
    from bursts
    group by trace_id, counts, burst, recorder
),

rivals as (
    select
        trace_id,
        unnest(span_ids) as span_id,
        unnest(response_ids) as response_id,
        first(response_ids) over fullest as kept_ids
    from recordings
    window fullest as (partition by trace_id, counts, burst order by fullness desc)
    qualify row_number() over fullest > 1
),

twins as (
    select * from rivals
    where response_id is null or list_count(kept_ids) = 0 or list_contains(kept_ids, response_id)
)

select
    innermost.* exclude (callers, holders),  -- noqa: RF02
    coalesce(innermost.tokens, above.lent_tokens) as call_tokens,
    coalesce(innermost.cost, above.lent_cost) as call_cost,
    coalesce(above.lent_span_id, innermost.span_id) as reply_span_id,
    not innermost.by_judge
    and (innermost.gives_text or (innermost.is_call and not coalesce(above.gives_text, false)))
        as speaks,
    -- A request that failed, and used nothing, is no call.
    innermost.is_call and (innermost.error is null or innermost.has_usage) as is_counted,
    is_counted and call_tokens is null and coalesce(above.gives_tokens, false) as pools_tokens,
    is_counted and call_cost is null and coalesce(above.gives_cost, false) as pools_cost,
    is_counted and call_tokens is null and not pools_tokens as lacks_tokens,
    is_counted and not (innermost.has_cost or coalesce(above.gives_cost, false)) as lacks_cost
from innermost
left join above on innermost.trace_id = above.trace_id and innermost.span_id = above.span_id
anti join twins on innermost.trace_id = twins.trace_id and innermost.span_id = twins.span_id
