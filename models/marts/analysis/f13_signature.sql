with counts as (
    select
        cell_id,
        count(*) as n_messages,
        count(is_slow) as n_timed_messages,
        {{ count_true('is_slow') }} as n_slow_messages,
        count(case when role_kind = 'planning' then n_chars end) as n_planner_messages,
        median(case when role_kind = 'planning' then n_chars end) as planner_median_chars,
        count(case when role_kind = 'planning' then chars_per_sec end) as n_timed_planner_messages,
        median(case when role_kind = 'planning' then chars_per_sec end)
            as planner_median_chars_per_sec
    from {{ ref('messages') }}
    group by cell_id
)

select
    cells.collection,
    cells.benchmark_id,
    cells.actor_model,
    cells.arm,
    cells.cell_id,
    counts.n_messages,
    counts.n_timed_messages,
    counts.n_slow_messages,
    {{ rate_with_interval(
        'slow_message_rate', 'counts.n_slow_messages', 'counts.n_timed_messages',
        'cells.is_clustered'
    ) }},
    counts.n_planner_messages,
    counts.planner_median_chars,
    counts.n_timed_planner_messages,
    counts.planner_median_chars_per_sec,
    caveats.caveat
from {{ ref('int_cells') }} as cells
left join counts on cells.cell_id = counts.cell_id
left join {{ ref('int_text_caveats') }} as caveats on cells.cell_id = caveats.cell_id
order by cells.cell_order
