{{ config(materialized='ephemeral') }}

with traces as (
    {{ debate_records(['debate'], {
        'round_traces': ['json'], 'round_states': ['json'],
        'initial_majority': 'string', 'majority_answer': 'string', 'majority_correct': 'string',
        'collapsed': 'string', 'corrected': 'string', 'timestamp': 'string',
        'outcome': {'collapse': 'string', 'correction': 'string'},
    }) }}
)

select
    traces.source_file,
    traces.record_number,
    'debate' as arm,
    'answers' as basis,
    nullif(
        len(coalesce(traces.logged.round_traces, traces.logged.round_states)), 0
    ) as n_rounds,
    {{ debate_answer('traces.logged.initial_majority') }} as stored_initial_majority,
    {{ debate_answer('traces.logged.majority_answer') }} as stored_final_majority,
    traces.stored_initial_right,
    coalesce(traces.stored_final_right, {{ as_flag('traces.logged.majority_correct') }})
        as stored_final_right,
    {{ as_flag('traces.logged.collapsed') }} as stored_collapsed,
    {{ as_flag('traces.logged.corrected') }} as stored_corrected,
    {{ as_flag('traces.logged.outcome.collapse') }} as any_agent_collapsed,
    {{ as_flag('traces.logged.outcome.correction') }} as any_agent_corrected,
    traces.logged_cost as cost_usd,
    {{ as_utc_timestamp('traces.logged.timestamp') }} as logged_at,
    {{ unreadable_time('traces.logged', ['timestamp']) }} as unreadable_time
from traces
