{% set cell = 'collection, benchmark_id, actor_model, arm' %}

with attempts as (
    select
        trajectory_id,
        bool_or(set_aside_reason = 'superseded') as was_rerun,
        bool_or(set_aside_reason is null and release_is_assumed) as release_is_assumed,
        bool_and(case when set_aside_reason is null then stayed_frozen end) as stayed_frozen
    from {{ ref('stg_routing__attempts') }}
    group by trajectory_id
),

chains as (
    select
        trajectory_id,
        bool_or(state_before_hash is null or state_after_hash is null) as lacks_hashes
    from {{ ref('routing_decisions') }}
    where dispatch_status = 'dispatched'
    group by trajectory_id
),

cells as (
    select
        {{ cell }},
        count(*) as n,
        count(*) filter (where episodes.attrition_cause is not null) as routing_trusted_results,
        count(*) filter (where episodes.is_damaged) as routing_lost_steps,
        count(*) filter (where episodes.infrastructure_failure) as routing_infrastructure,
        count(*) filter (where attempts.was_rerun) as routing_reruns,
        count(*) filter (where episodes.n_unknown_role_calls > 0) as routing_role_kinds,
        count(*) filter (where attempts.release_is_assumed) as routing_release,
        count(*) filter (where chains.lacks_hashes) as routing_state_chain,
        count(*) filter (where attempts.stayed_frozen is null) as routing_frozen_inputs
    from {{ ref('routing_episodes') }} as episodes
    left join attempts using (trajectory_id)
    left join chains using (trajectory_id)
    group by {{ cell }}
),

counts as (
    unpivot cells on columns('^routing_') into name check_name value n_found
)

{{ check(
    'counts inner join ' ~ ref('routing_episode_checks') ~ ' using (check_name)',
    about=finding_scope()[:4] + ['check_name'],
    status="case when n_found > 0 then status else 'ok' end",
    summary=[
        ('n_found > 0', "{n_found} of {n} episodes {if_any}"),
        ('n_found = 0', "All {n} episodes {if_none}"),
    ],
    advice=[('n_found > 0 and advice is not null', "{advice}")],
) }}
