{% set state = {
    'agent_id': 'string', 'answer': 'string', 'reasoning': 'string', 'finish_reason': 'string',
    'usage': {'cost': 'double'},
} %}

-- `round_traces` is read twice: a list of objects in early traces, a list of lists in later ones.
with later as (
    {{ debate_records(['debate'], {
        'initial_states': [state], 'round_traces': [[state]], 'round_states': [[state]],
    }) }}
),

early as (
    {{ debate_records(['debate'], {
        'initial_answers': ['string'], 'final_answers': ['string'],
        'round_traces': [{'answers': ['string']}], 'round_states': ['json'],
    }) }}
),

state_lists as (
    select
        {{ debate_id('later') }} as trajectory_id,
        0 as round_number,
        later.logged.initial_states as states
    from later
    union all
    {% set rounds = 'coalesce(later.logged.round_traces, later.logged.round_states)' %}
    select
        {{ debate_id('later') }} as trajectory_id,
        {{ explode_positions(rounds) }} as round_number,
        {{ explode(rounds) }} as states
    from later
),

states as (
    select
        trajectory_id,
        round_number,
        {{ explode_positions('states') }} as logged_order,
        {{ explode('states') }} as state
    from state_lists
),

early_rounds as (
    select
        {{ debate_id('early') }} as trajectory_id,
        {{ explode_positions('early.logged.round_traces') }} as round_number,
        {{ explode('early.logged.round_traces') }} as logged
    from early
),

answer_lists as (
    select
        {{ debate_id('early') }} as trajectory_id,
        0 as round_number,
        early.logged.initial_answers as answers
    from early
    union all
    select
        early_rounds.trajectory_id,
        early_rounds.round_number,
        early_rounds.logged.answers
    from early_rounds
    union all
    -- With no rounds logged, the final answers belong to a round whose number is unknown.
    select
        {{ debate_id('early') }} as trajectory_id,
        null as round_number,
        early.logged.final_answers as answers
    from early
    where coalesce(
        {{ list_size('early.logged.round_traces') }},
        {{ list_size('early.logged.round_states') }},
        0
    ) = 0
),

bare_answers as (
    select
        answer_lists.trajectory_id,
        answer_lists.round_number,
        {{ explode_positions('answer_lists.answers') }} as seat,
        {{ explode('answer_lists.answers') }} as answer
    from answer_lists
    where not exists (
        select 1 from states
        where
            answer_lists.trajectory_id = states.trajectory_id
            and answer_lists.round_number = states.round_number
    )
)

select
    states.trajectory_id,
    states.round_number,
    row_number() over (
        partition by states.trajectory_id, states.round_number
        order by try_cast(states.state.agent_id as double) nulls last, states.logged_order
    ) as seat,
    {{ debate_answer('states.state.answer') }} as answer,
    states.state.reasoning as text,
    states.state.finish_reason,
    {{ as_number('states.state.usage.cost') }} as cost_usd
from states

union all

select
    trajectory_id,
    round_number,
    seat,
    {{ debate_answer('answer') }} as answer,
    null as text,
    null as finish_reason,
    null as cost_usd
from bare_answers
