{{ config(materialized='ephemeral') }}

{% set succeeded = "event_status = 'success'" %}

select
    trajectory_id,
    count(*) as n_decisions,
    count(*) filter (where is_primary) as n_primary_decisions,
    count(*) filter (where dispatch_status = 'suppressed_by_budget') as n_suppressed,
    count(*) filter (where dispatch_status = 'dispatched') as n_dispatched,
    count(*) filter (where dispatch_status = 'precondition_rejected') as n_precondition_rejections,
    count(*) filter (where spends_call) as n_calls,
    count(*) filter (where not state_changed) as n_no_change_calls,
    count(*) filter (where is_failure) as n_failures,
    count(failure_repeated) as n_failures_followed,
    count(*) filter (where failure_repeated) as n_failures_repeated,
    count(*) filter (where is_failed_execution and failure_repeated is not null)
        as n_failed_executions_followed,
    count(*) filter (where is_failed_execution and failure_repeated)
        as n_failed_executions_repeated,
    -- A made-up role that was rejected did nothing, but one that ran may have been of any kind.
    count(*) filter (where dispatch_status = 'dispatched' and role_kind is null)
        as n_unknown_role_calls,
    min(case when is_primary and writes_candidate then step end) as first_authoring,
    min(case when {{ succeeded }} and role_kind = 'evidence' then step end) as first_evidence,
    max(case when {{ succeeded }} and writes_candidate then step end) as last_candidate,
    max(case when {{ succeeded }} and role_kind = 'verification' then step end)
        as last_verification,
    {{ sum_if_complete('router_input_tokens', 'double') }} as router_input_tokens,
    {{ sum_if_complete('router_latency_ms', 'double') }} as router_latency_ms
from {{ ref('routing_decisions') }}
group by trajectory_id
