{{ config(materialized='ephemeral') }}

{% set summary = {
    'initial_majority': 'string', 'initial_weighted_majority': 'string',
    'initial_correct': 'string', 'initial_weighted_correct': 'string', 'final_answer': 'string',
    'final_correct': 'string', 'collapsed': 'string', 'corrected': 'string', 'cost': 'double',
    'total_cost': 'double', 'error': 'string',
} %}
{% set shape = {
    'standard_debate': summary, 'abc_debate': summary, 'majority_vote': summary,
    'confidence_weighted': summary, 'self_consistency': summary, 'best_of_n': summary,
} %}

with records as (
    {{ debate_records(['debate_cross_benchmark', 'debate_pilot'], shape) }}
),

methods as (
    {% for method in shape %}
        select
            records.source_file,
            records.record_number,
            '{{ method | replace("standard_", "") }}' as arm,
            records.logged.{{ method }} as logged
        from records
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    methods.source_file,
    methods.record_number,
    methods.arm,
    -- The baselines answer once, so they have no first pass to lose.
    case when ends_with(methods.arm, 'debate') then 'summary' else 'baseline' end as basis,
    {{ debate_answer(
        'coalesce(methods.logged.initial_majority, methods.logged.initial_weighted_majority)'
    ) }} as stored_initial_majority,
    {{ debate_answer('methods.logged.final_answer') }} as stored_final_majority,
    {{ as_flag(
        'coalesce(methods.logged.initial_correct, methods.logged.initial_weighted_correct)'
    ) }} as stored_initial_right,
    {{ as_flag('methods.logged.final_correct') }} as stored_final_right,
    {{ as_flag('methods.logged.collapsed') }} as stored_collapsed,
    {{ as_flag('methods.logged.corrected') }} as stored_corrected,
    {{ debate_unreadable_flag('final_correct', 'methods.logged.final_correct') }}
        as unreadable_grade,
    {{ as_number('coalesce(methods.logged.cost, methods.logged.total_cost)') }} as cost_usd,
    methods.logged.error
from methods
where methods.logged is not null or methods.arm = 'debate'
