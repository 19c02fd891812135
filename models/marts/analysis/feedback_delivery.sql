with hints as (
    select
        cell_id,
        count(hint_leaks_gold) as n_hints_checked,
        {{ count_true('hint_leaks_gold') }} as n_hint_leaks
    from {{ ref('evaluator_calls') }}
    group by cell_id
),

peers as (
    select
        runs.cell_id,
        {{ total('deliveries.n_peer_replies') }} as n_peer_replies,
        {{ total('deliveries.n_delivered') }} as n_delivered
    from {{ ref('int_staged_peer_deliveries') }} as deliveries
    inner join {{ ref('int_runs') }} as runs on deliveries.trajectory_id = runs.trajectory_id
    group by runs.cell_id
),

counts as (
    select
        cell_id,
        count({{ if_wrong('feedback_in_prompt') }}) as n_wrong_with_flag,
        {{ count_true(if_wrong('feedback_in_prompt')) }} as n_feedback_delivered,
        count(history_only_prompts) as n_prompts_accounted,
        {{ count_true('history_only_prompts') }} as n_history_only
    from {{ ref('trajectories') }}
    group by cell_id
)

select
    cells.collection,
    cells.benchmark_id,
    cells.actor_model,
    cells.arm,
    cells.cell_id,
    cells.feedback_delivered as feedback_declared,
    counts.n_wrong_with_flag,
    counts.n_feedback_delivered,
    {{ rate_with_interval(
        'feedback_delivery_rate', 'counts.n_feedback_delivered', 'counts.n_wrong_with_flag',
        'cells.is_clustered'
    ) }},
    counts.n_prompts_accounted,
    counts.n_history_only,
    {{ rate_with_interval(
        'history_only_prompt_rate', 'counts.n_history_only', 'counts.n_prompts_accounted',
        'cells.is_clustered'
    ) }},
    coalesce(hints.n_hints_checked, 0) as n_hints_checked,
    hints.n_hint_leaks,
    {{ rate_with_interval(
        'hint_leak_rate', 'hints.n_hint_leaks', 'hints.n_hints_checked', 'cells.is_clustered'
    ) }},
    coalesce(peers.n_peer_replies, 0) as n_peer_replies,
    peers.n_delivered as n_peer_replies_delivered,
    {{ ratio('peers.n_delivered', 'peers.n_peer_replies') }} as peer_delivery_rate
from {{ ref('int_cells') }} as cells
left join peers on cells.cell_id = peers.cell_id
left join counts on cells.cell_id = counts.cell_id
left join hints on cells.cell_id = hints.cell_id
order by cells.cell_order
