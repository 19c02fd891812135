{{ config(materialized='ephemeral') }}

{% set counts = {
    'n_debates': 'transition is not null',
    'n_initially_right': 'initial_right and transition is not null',
    'n_finally_right': 'final_right',
    'n_collapses': "transition = 'collapse'",
    'n_corrections': "transition = 'correction'",
    'n_onset_1': 'onset_round = 1',
    'n_onset_2': 'onset_round = 2',
    'n_onset_3': 'onset_round = 3',
    'n_no_initial_majority': 'not has_initial_majority',
    'n_usable_preserved': "is_usable and transition = 'preserved'",
    'n_usable_collapses': "is_usable and transition = 'collapse'",
    'n_usable_corrections': "is_usable and transition = 'correction'",
    'n_usable_unrepaired': "is_usable and transition = 'unrepaired'",
    'n_unusable': 'not is_usable',
    'n_initial_ties': 'initial_tie',
    'n_final_ties': 'final_tie',
    'n_tied': 'initial_tie or final_tie',
    'n_agent_collapses': 'any_agent_collapsed',
    'n_agent_corrections': 'any_agent_corrected',
    'n_logged': 'true',
} %}
{% set measures = {
    'collapse': ['n_collapses', 'n_initially_right'],
    'correction': ['n_corrections', 'n_debates - n_initially_right'],
} %}
{% for name in counts %}{% set _ = measures.update({name: name}) %}{% endfor %}

-- Each count is taken over the whole run, and over each benchmark in it.
with ledgers as (
    select
        collection,
        {% for name, condition in counts.items() %}
            count(*) filter (where {{ condition }}) as {{ name }},
        {% endfor %}
        concat_ws('/', reading, benchmark_id) as part
    from {{ ref('int_debate_release_outcomes') }}
    group by grouping sets ((collection, reading), (collection, reading, benchmark_id))
),

turns as (
    select
        collection,
        sum(n_agents) as n_states,
        sum(n_agents - n_parsed) as n_unparsed,
        {{ count_true('round_number = 0 and n_parsed < n_agents') }} as n_with_initial_null
    from {{ ref('debate_votes') }}
    group by collection
),

reparsed as (
    select * from {{ ref('debate_parser_audit') }}
    where parser = 'no_fallback'
)

{{ debate_measures('ledgers', 'collection', measures, "part || '/'") }}
union all
{{ debate_measures('turns', 'collection', {
    'n_states': 'n_states', 'n_unparsed_states': 'n_unparsed',
    'n_with_initial_null': 'n_with_initial_null',
}) }}
union all
{{ debate_measures(ref('debate_runs'), 'collection', {
    'n_rows': 'n_rows', 'n_questions': 'n_questions', 'cost_usd': 'cost_usd',
}) }}
union all
{{ debate_measures(ref('debate_alpha'), 'collection', {
    'n_probe_rows': 'n_rows', 'n_probes': 'n_probes', 'n_unparsed_replies': 'n_unparsed',
    'n_probed_questions': 'n_questions', 'alpha': ['alpha * n_rows', 'n_rows'],
    'alpha_by_question': ['alpha_by_question * n_questions', 'n_questions'],
}) }}
union all
{{ debate_measures(ref('debate_drift'), 'collection', {
    'n_unstable_questions': 'n_unstable_questions', 'max_alpha_range': 'max_alpha_range',
    'parser_null_rate': ['n_unparsed', 'n_probes'],
}) }}
union all
{{ debate_measures('reparsed', 'collection', {
    'n_labelled': 'n_labelled', 'n_unlabelled': 'n_unlabelled', 'n_changed': 'n_changed',
}, "'no_fallback/'") }}
