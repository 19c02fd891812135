{{ per_part() }}

{% set state = {
    'agent_id': 'string', 'answer': 'string', 'reasoning': 'string', 'finish_reason': 'string',
    'usage': {'cost': 'double'},
} %}

-- `round_traces` is read twice: a list of objects in early traces, a list of lists in later ones.
with parsed as (
    select
        source_file,
        record_number,
        {{ parse_json('record', {
            'initial_states': [state], 'round_traces': [[state]], 'round_states': [[state]],
        }) }} as later,
        {{ parse_json('record', {
            'initial_answers': ['string'], 'final_answers': ['string'],
            'round_traces': [{'answers': ['string']}], 'round_states': [{'answers': ['string']}],
        }) }} as early
    from {{ source('debate_landing', 'debate_records') }}
    where contains(record, '"initial_states"') or contains(record, '"initial_answers"')
),

state_lists as (
    select
        parsed.source_file,
        parsed.record_number,
        0 as round_number,
        parsed.later.initial_states as states
    from parsed
    union all
    {% set rounds = 'coalesce(parsed.later.round_traces, parsed.later.round_states)' %}
    select
        parsed.source_file,
        parsed.record_number,
        generate_subscripts({{ rounds }}, 1) as round_number,
        unnest({{ rounds }}) as states
    from parsed
),

states as (
    select
        source_file,
        record_number,
        round_number,
        generate_subscripts(states, 1) as logged_order,
        unnest(states) as state
    from state_lists
),

early_rounds as (
    select
        parsed.source_file,
        parsed.record_number,
        generate_subscripts(parsed.early.round_traces, 1) as round_number,
        unnest(parsed.early.round_traces) as logged
    from parsed
),

answer_lists as (
    select
        parsed.source_file,
        parsed.record_number,
        0 as round_number,
        parsed.early.initial_answers as answers
    from parsed
    union all
    select
        early_rounds.source_file,
        early_rounds.record_number,
        early_rounds.round_number,
        early_rounds.logged.answers
    from early_rounds
    union all
    -- With no rounds logged, the final answers belong to a round whose number is unknown.
    select
        parsed.source_file,
        parsed.record_number,
        null as round_number,
        parsed.early.final_answers as answers
    from parsed
    where coalesce(
        len(parsed.early.round_traces),
        len(parsed.early.round_states),
        0
    ) = 0
),

bare_answers as (
    select
        source_file,
        record_number,
        round_number,
        generate_subscripts(answers, 1) as seat,  -- noqa: RF02
        unnest(answers) as answer  -- noqa: RF02
    from answer_lists
    anti join states using (source_file, record_number, round_number)
),

turns as (
    select
        states.source_file,
        states.record_number,
        states.round_number,
        row_number() over (
            partition by states.source_file, states.record_number, states.round_number
            order by try_cast(states.state.agent_id as double) nulls last, states.logged_order
        ) as seat,
        states.state.answer,
        states.state.reasoning as text,
        states.state.finish_reason,
        states.state.usage.cost
    from states
    union all by name
    select * from bare_answers
)

select
    source_file,
    record_number,
    row_number() over (
        partition by source_file, record_number order by round_number nulls last, seat
    ) - 1 as position,
    struct_pack(round_number, seat, answer, finish_reason, cost) as logged,
    text,
    {{ session_variable('rolecall_part_file') }} as text_file,
    {{ text_scans('text') }}
from turns
