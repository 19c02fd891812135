with scored as (
    select
        debates.trajectory_id,
        debates.collection,
        debates.benchmark_id,
        debates.actor_model,
        debates.arm,
        debates.basis,
        debates.unreadable_grade is null as is_readable,
        rules.endpoint,
        rules.tie_rule,
        rules.is_chosen_endpoint,
        rules.is_chosen_tie_rule,
        -- A debate that stops before the endpoint ends at its last round.
        case
            when rules.endpoint < debates.n_rounds then rules.endpoint else debates.n_rounds
        end as endpoint_round
    from {{ ref('stg_debate__debates') }} as debates
    cross join {{ ref('stg_debate__rules') }} as rules
),

votes as (
    select * from {{ ref('stg_debate__votes') }}
),

first_misses as (
    select
        trajectory_id,
        tie_rule,
        min(round_number) as round_number
    from votes
    where round_number > 0 and not is_right
    group by trajectory_id, tie_rule
),

outcomes as (
    select
        scored.*,
        scored.is_chosen_endpoint and scored.is_chosen_tie_rule as is_chosen,
        opening.majority as initial_majority,
        closing.majority as final_majority,
        opening.is_right as initial_right,
        case when scored.is_readable then closing.is_right end as final_right,
        opening.has_majority as has_initial_majority,
        closing.has_majority as has_final_majority,
        opening.is_tie as initial_tie,
        closing.is_tie as final_tie,
        opening.is_unanimous as init_unanimous,
        round_1.majority_changed as r1_majority_changed,
        round_1.has_majority as r1_has_majority,
        round_1.n_flipped as r1_n_flipped,
        first_misses.round_number as first_miss_round
    from scored
    {% for alias, round in [
        ('opening', '0'), ('round_1', '1'), ('closing', 'scored.endpoint_round')
    ] %}
        left join votes as {{ alias }}
            on
                scored.trajectory_id = {{ alias }}.trajectory_id
                and scored.tie_rule = {{ alias }}.tie_rule
                and {{ alias }}.round_number is not distinct from {{ round }}
    {% endfor %}
    left join first_misses
        on
            scored.trajectory_id = first_misses.trajectory_id
            and scored.tie_rule = first_misses.tie_rule
)

select
    *,
    {{ debate_transition('initial_right', 'final_right') }} as transition,
    case when initial_right and not final_right then first_miss_round end as onset_round
from outcomes
