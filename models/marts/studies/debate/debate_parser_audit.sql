with answers as (
    {% for parser in ['with_fallback', 'no_fallback', 'tag_only'] %}
        select
            trajectory_id,
            round_number,
            seat,
            '{{ parser }}' as parser,
            {{ parser }} as answer
        from {{ ref('debate_parsed_answers') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

votes as (
    {{ majorities('answers', ['trajectory_id', 'parser', 'round_number']) }}
),

-- In this audit a debate without a majority has no cell, under either reading.
reread as (
    select
        outcomes.collection,
        outcomes.benchmark_id,
        outcomes.actor_model,
        outcomes.arm,
        opening.parser,
        case
            when outcomes.has_initial_majority and outcomes.has_final_majority
                then outcomes.transition
        end as stored_cell,
        {{ debate_transition(
            'opening.majority = debates.correct_label', 'closing.majority = debates.correct_label'
        ) }} as cell
    from {{ ref('int_debates') }} as outcomes
    inner join {{ ref('stg_debate__debates') }} as debates
        on outcomes.trajectory_id = debates.trajectory_id
    {% for alias, round in [('opening', '0'), ('closing', 'outcomes.endpoint_round')] %}
        inner join votes as {{ alias }}
            on
                outcomes.trajectory_id = {{ alias }}.trajectory_id
                and outcomes.tie_rule = {{ alias }}.tie_rule
                and {{ alias }}.round_number = {{ round }}
    {% endfor %}
    where outcomes.is_chosen and opening.parser = closing.parser
),

counts as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        parser,
        count(*) as n_debates,
        count(cell) as n_labelled,
        count(*) filter (where cell is not null and cell is distinct from stored_cell) as n_changed,
        count(*) filter (where stored_cell = 'collapse') as n_stored_collapses,
        count(*) filter (where cell = 'collapse') as n_collapses,
        count(*) filter (where stored_cell = 'correction') as n_stored_corrections,
        count(*) filter (where cell = 'correction') as n_corrections
    from reread
    group by collection, benchmark_id, actor_model, arm, parser
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    parser,
    n_debates,
    n_labelled,
    n_debates - n_labelled as n_unlabelled,
    n_changed,
    {{ rate_with_interval('cell_change_rate', 'n_changed', 'n_labelled') }},
    n_stored_collapses,
    n_collapses,
    n_stored_corrections,
    n_corrections,
    {{ cell_key() }} as cell_id
from counts
order by collection, benchmark_id, actor_model, arm, parser
