with counts as (
    select
        cell_id,
        count(retries) as n_with_retries,
        {{ total('retries') }} as total_retries,
        count(submissions) as n_with_verdicts,
        {{ total('submissions') }} as total_verdicts,
        count(n_regeneration_rejects) as n_with_rejections,
        {{ total('n_regeneration_rejects') }} as total_rejections,
        count(actor_calls) as n_with_actor_calls,
        {{ total('actor_calls') }} as total_actor_calls,
        count(wall_time_s) as n_with_wall_time_s,
        {{ repeatable_sum('wall_time_s') }} as total_wall_time_s,
        count(input_tokens) as n_with_input_tokens,
        {{ total('input_tokens') }} as total_input_tokens,
        count(output_tokens) as n_with_output_tokens,
        {{ total('output_tokens') }} as total_output_tokens,
        count(cost_usd) as n_with_cost_usd,
        {{ repeatable_sum('cost_usd') }} as total_cost_usd,
        count({{ if_wrong('cycles') }}) as n_wrong_with_cycles,
        {{ total(if_wrong('cycles')) }} as wrong_total_cycles,
        count({{ if_wrong('submissions') }}) as n_wrong_with_verdicts,
        {{ total(if_wrong('submissions')) }} as wrong_total_verdicts,
        {{ total('n_boundary_rejections') }} as n_boundary_rejections
    from {{ ref('trajectories') }}
    group by cell_id
)

select
    cells.collection,
    cells.benchmark_id,
    cells.actor_model,
    cells.arm,
    cells.cell_id,
    counts.n_with_retries,
    counts.total_retries,
    {{ ratio('counts.total_retries', 'counts.n_with_retries') }} as mean_retries,
    counts.n_with_verdicts,
    counts.total_verdicts,
    {{ ratio('counts.total_verdicts', 'counts.n_with_verdicts') }} as mean_verdicts,
    counts.n_with_rejections,
    counts.total_rejections,
    {{ ratio('counts.total_rejections', 'counts.n_with_rejections') }} as mean_rejections,
    counts.n_with_actor_calls,
    counts.total_actor_calls,
    {{ ratio('counts.total_actor_calls', 'counts.n_with_actor_calls') }} as mean_actor_calls,
    counts.n_with_wall_time_s,
    counts.total_wall_time_s,
    {{ ratio('counts.total_wall_time_s', 'counts.n_with_wall_time_s') }} as mean_wall_time_s,
    counts.n_with_input_tokens,
    counts.total_input_tokens,
    {{ ratio('counts.total_input_tokens', 'counts.n_with_input_tokens') }} as mean_input_tokens,
    counts.n_with_output_tokens,
    counts.total_output_tokens,
    {{ ratio('counts.total_output_tokens', 'counts.n_with_output_tokens') }} as mean_output_tokens,
    counts.n_with_cost_usd,
    counts.total_cost_usd,
    {{ ratio('counts.total_cost_usd', 'counts.n_with_cost_usd') }} as mean_cost_usd,
    counts.n_wrong_with_cycles,
    counts.wrong_total_cycles,
    {{ ratio('counts.wrong_total_cycles', 'counts.n_wrong_with_cycles') }} as wrong_mean_cycles,
    counts.n_wrong_with_verdicts,
    counts.wrong_total_verdicts,
    {{ ratio('counts.wrong_total_verdicts', 'counts.n_wrong_with_verdicts') }}
        as wrong_mean_verdicts,
    counts.n_boundary_rejections
from {{ ref('int_cells') }} as cells
left join counts on cells.cell_id = counts.cell_id
order by cells.cell_order
