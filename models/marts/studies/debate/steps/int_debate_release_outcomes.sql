{{ config(materialized='ephemeral') }}

-- The study's own two readings, whatever the settings say. Both break a round 0 tie alphabetically.
{% for reading, endpoint, tie_rule in [
    ('round_3', '= 3', 'alphabetic'), ('stored', 'is null', 'first_seen')
] %}
    select
        opening.trajectory_id,
        opening.collection,
        opening.benchmark_id,
        debates.problem_uid,
        debates.record_number,
        '{{ reading }}' as reading,
        opening.initial_right,
        closing.final_right,
        {{ debate_transition('opening.initial_right', 'closing.final_right') }} as transition,
        opening.has_initial_majority,
        opening.has_initial_majority and closing.has_final_majority as is_usable,
        opening.initial_tie,
        closing.final_tie,
        closing.onset_round,
        opening.init_unanimous,
        opening.r1_majority_changed,
        opening.r1_has_majority,
        opening.r1_n_flipped,
        debates.any_agent_collapsed,
        debates.any_agent_corrected
    from {{ ref('int_debates') }} as opening
    inner join {{ ref('int_debates') }} as closing
        on opening.trajectory_id = closing.trajectory_id
    inner join {{ ref('stg_debate__debates') }} as debates
        on opening.trajectory_id = debates.trajectory_id
    where
        opening.arm = 'debate'
        and opening.endpoint = 3
        and opening.tie_rule = 'alphabetic'
        and closing.endpoint {{ endpoint }}
        and closing.tie_rule = '{{ tie_rule }}'
    {{ 'union all' if not loop.last }}
{% endfor %}
