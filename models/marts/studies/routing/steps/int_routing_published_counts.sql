{{ config(materialized='ephemeral') }}

{# The authors' name for each count that sums over episodes. #}
{% set per_episode = {
    'packet_count': '1',
    'trajectory_passed': 'public_passed',
    'public_pass': 'public_passed',
    'independent_end_task_passed': 'trusted',
    'trusted_pass': 'trusted',
    'trusted_pass_without_stop': 'trusted and not public_passed',
    'public_and_trusted_pass': 'trusted and public_passed',
    'primary_endpoint_pass': 'headline_passed',
    'audit_unavailable': 'unavailable',
    'call_limit': "terminal_reason = 'CALL_LIMIT'",
    'premature_stop': "terminal_reason = 'PREMATURE_STOP'",
    'stop_handled': 'stop_selected',
    'primary_routing_decisions': 'n_primary_decisions',
    'raw_routing_decisions': 'n_decisions',
    'suppressed_by_budget': 'n_suppressed',
    'dispatched': 'n_dispatched',
    'infrastructure_affected': 'infrastructure_failure',
    'executor_llm_responses': 'executor_responses',
} %}
{% set scope = 'release, arm, domain, subset' %}

with scopes as (
    select distinct
        release,
        router_pattern,
        domain,
        subset,
        run_pattern
    from {{ ref('routing_published') }}
),

episodes as (
    select
        episodes.*,
        scopes.release,
        scopes.domain,
        scopes.subset,
        episodes.trusted_passed as trusted,
        case
            when episodes.source_kind != 'explorer'
                then coalesce(episodes.attrition_cause = 'audit_unavailable', false)
        end as unavailable
    from {{ ref('routing_episodes') }} as episodes
    inner join scopes on episodes.collection = scopes.release
    where
        {{ routing_router_matches('episodes.arm', 'scopes.router_pattern') }}
        and scopes.domain in (episodes.benchmark_id, 'all')
        and (scopes.subset is null or regexp_matches(episodes.run_id, scopes.run_pattern))
),

steps as (
    select
        episodes.release,
        episodes.arm,
        episodes.domain,
        episodes.subset,
        steps.trajectory_id,
        steps.role,
        steps.dispatch_status,
        steps.event_status,
        steps.event_status = 'success' and steps.writes_candidate as wrote,
        steps.event_status = 'success' and steps.role_kind = 'execution' as ran
    from episodes
    inner join {{ ref('routing_decisions') }} as steps
        on episodes.trajectory_id = steps.trajectory_id
),

wide as (
    select
        {% for metric, value in per_episode.items() %}
            {{ count_true(value) }} as {{ metric }},
        {% endfor %}
        {{ scope }}
    from episodes
    group by {{ scope }}
),

milestones as (
    select
        {{ scope }},
        count(distinct case when role != 'STOP' then role end) as distinct_roles_chosen,
        count(distinct case when wrote then trajectory_id end) as episodes_with_accepted_candidate,
        count(distinct case when ran then trajectory_id end) as episodes_with_successful_execution
    from steps
    group by {{ scope }}
),

documents as (
    select
        {{ scope }},
        to_json(wide) as counts
    from wide
    union all
    select
        {{ scope }},
        to_json(milestones) as counts
    from milestones
),

metrics as (
    select distinct metric from {{ ref('routing_published') }}
)

select
    {{ scope }},
    metrics.metric,
    cast({{ json_text('documents.counts', 'metrics.metric') }} as bigint) as computed
from documents
cross join metrics
where {{ json_text('documents.counts', 'metrics.metric') }} is not null

union all

select
    {{ scope }},
    'status_' || event_status as metric,
    count(*) as computed
from steps
where dispatch_status = 'dispatched'
group by {{ scope }}, event_status

union all

select
    {{ scope }},
    'raw_decisions:' || role as metric,
    count(*) as computed
from steps
group by {{ scope }}, role
