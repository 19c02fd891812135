{{ config(materialized='ephemeral') }}

with features as (
    {{ debate_records(['debate_features'], {
        'init_correct': 'string', 'final_correct': 'string', 'collapsed': 'string',
        'corrected': 'string', 'r1_majority_correct': 'string', 'r2_majority_correct': 'string',
        'r3_majority_correct': 'string',
    }) }}
)

select
    features.source_file,
    features.record_number,
    'debate' as arm,
    'features' as basis,
    case
        {% for round in [3, 2, 1] %}
            when {{ debate_answer('features.logged.r' ~ round ~ '_majority_correct') }} is not null
                then {{ round }}
        {% endfor %}
    end as n_rounds,
    features.stored_initial_right,
    features.stored_final_right,
    {{ as_flag('features.logged.collapsed') }} as stored_collapsed,
    {{ as_flag('features.logged.corrected') }} as stored_corrected,
    coalesce(
        {% for name in ['init_correct', 'final_correct', 'r3_majority_correct'] %}
            {{ debate_unreadable_flag(name, 'features.logged.' ~ name) }}{{ ',' if not loop.last }}
        {% endfor %}
    ) as unreadable_grade
from features
