{% set shape = {
    'path': 'string', 'collection': 'string', 'trace_id': 'string', 'span_id': 'string',
    'parent_id': 'string', 'scope': 'string', 'start_ns': 'bigint', 'end_ns': 'bigint',
    'is_log': 'boolean', 'is_about_models': 'boolean', 'kind': 'string', 'has_text': 'boolean',
    'tokens': {
        'input_tokens': 'double', 'cached_input_tokens': 'double', 'cache_write_tokens': 'double',
        'output_tokens': 'double', 'reasoning_tokens': 'double', 'total_tokens': 'double',
    },
    'cost': 'double', 'agent': 'string', 'names_agent': 'boolean', 'limit_reached': 'string',
    'model': 'string', 'response_id': 'string', 'service': 'string', 'error': 'string',
    'settings': [{'name': 'string', 'value': 'string'}], 'evaluations': ['string'],
    'unreadable_time': 'string',
    'picked': [{'key': 'string', 'value': 'string', 'grade': 'bigint'}],
} %}
{% set content = 'concat(start_ns, cast(picked as string))' %}

with recursive parsed as (
    {{ outlines(source('otel_landing', 'otel_spans'), shape) }}
),

-- Ids are random, so a trace whose root lies in two collections was copied or numbered by hand.
-- Each collection then has a trace of its own.
keyed as (
    select
        parsed.* exclude (trace_id),  -- noqa: RF03
        parsed.trace_id as logged_trace_id,
        {% for key in ['problem', 'arm', 'repeat'] %}
            {{ picked_value('parsed.picked', key) }} as own_{{ key }},
        {% endfor %}
        parsed.trace_id || case
            when
                count(distinct case
                    when parsed.parent_id is null and not parsed.is_log then parsed.collection
                end) over (partition by parsed.trace_id) > 1
                then ' ' || parsed.collection
            else ''
        end as trace_key,
        {{ picked_value('parsed.picked', 'run_id') }} as own_run_id
    from parsed
),

records as (
    select
        * exclude (trace_key),
        trace_key as trace_id,
        case
            when logged_trace_id is null or span_id is null then 'not_a_span'
            when row_number() over copies = 1 or (is_log and has_text) then null
            when {{ content }} = first({{ content }}) over copies then 'repeated_span'
            else 'duplicate'
        end as fault
    from keyed
    window copies as (
        partition by trace_key, span_id, is_log, case when is_log then {{ content }} end
        order by end_ns desc, source_file asc, record_number asc
    )
),

spans as (
    select
        trace_id,
        span_id,
        parent_id,
        agent,
        coalesce(kind, '') as kind,
        coalesce(kind = 'judge', false) as by_judge,
        has_text or tokens is not null or cost is not null as may_repeat,
        -- Some instrumentations put one stand-in for a name on every span below the agents' own.
        coalesce(kind, '') != 'agent'
        and bool_or(kind = 'agent' and names_agent) over trace
        and bool_and(coalesce(kind, '') != 'model' or names_agent) over trace
        and count(distinct case when coalesce(kind, '') != 'agent' then agent end) over trace = 1
            as has_stand_in,
        case
            when own_problem is not null
                then { 'problem': own_problem, 'arm': own_arm, 'repeat': own_repeat }
        end as task
    from records
    where fault is null and not is_log
    window trace as (partition by trace_id)
),

-- From each span whose parent is not here, downwards. `callers` and `holders` are the spans above
-- that may log the same call again. Below a tool or an agent, a model's call is another call.
tree as (
    select
        spans.*,
        0 as depth,
        cast([] as string[]) as callers,
        cast([] as string[]) as holders
    from spans
    anti join spans as parents
        on spans.trace_id = parents.trace_id and spans.parent_id = parents.span_id

    union all

    select
        spans.* replace (
            coalesce(case when spans.has_stand_in then tree.agent end, spans.agent, tree.agent)
                as agent,
            spans.by_judge or tree.by_judge as by_judge,
            coalesce(tree.task, spans.task) as task
        ),
        tree.depth + 1 as depth,
        case
            when spans.kind in ('agent', 'tool', 'judge') then []
            when tree.kind = 'model' then tree.callers || [tree.span_id]
            else tree.callers
        end as callers,
        case
            when spans.kind = 'judge' then []
            when tree.kind != 'model' and tree.may_repeat then tree.holders || [tree.span_id]
            else tree.holders
        end as holders
    from tree
    inner join spans on tree.trace_id = spans.trace_id and tree.span_id = spans.parent_id
),

placed as (
    select
        records.* exclude (agent, own_arm, own_repeat, own_run_id),  -- noqa: RF02
        coalesce(tree.agent, records.agent) as agent,
        tree.depth,
        coalesce(tree.by_judge, false) as by_judge,
        tree.callers,
        tree.holders,
        coalesce(
            tree.task,
            case
                when not {{ are_several_tasks('tree.task', 'trace') }}
                    then max(tree.task) over trace
            end
        ) as task,
        bool_or(records.parent_id is null and not records.is_log) over trace as has_root,
        coalesce(min(records.own_run_id) over trace, records.logged_trace_id) as run_id,
        coalesce(min(records.own_run_id || ' ' || records.collection) over trace, records.trace_id)
            as run_group
    from records
    left join tree on records.trace_id = tree.trace_id and records.span_id = tree.span_id
    window trace as (partition by records.trace_id)
)

select
    placed.* exclude (task),  -- noqa: RF03
    -- Where a trace holds several tasks each is a run, and the spans around them are in none.
    case
        when placed.fault is not null then null
        when not {{ are_several_tasks('placed.task', 'whole') }} then placed.run_group
        else placed.run_group || ' ' || cast(placed.task as string)
    end as run_key
from placed
window whole as (partition by placed.run_group)
