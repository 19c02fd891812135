with problems as (
    select
        runs.cell_id,
        count(*) as n_repeats,
        {{ total('runs.final_correct_prereg') }} as n_right
    from {{ ref('trajectories') }} as runs
    inner join {{ ref('int_cells') }} as cells on runs.cell_id = cells.cell_id
    where cells.has_repeats and not runs.is_score_only
    group by runs.cell_id, runs.problem_uid
),

draws as (
    select
        *,
        unnest(generate_series(1, n_repeats)) as k
    from problems
),

chances as (
    select
        cell_id,
        k,
        n_repeats,
        1 - {{ chance_all_among('n_repeats - n_right', 'n_repeats', 'k') }} as pass_at,
        {{ chance_all_among('n_right', 'n_repeats', 'k') }} as pass_hat
    from draws
),

sums as (
    select
        cell_id,
        k,
        count(*) as n_problems,
        {% for name in ['pass_at', 'pass_hat'] %}
            {{ repeatable_sum(name) }} as {{ name }}_total,
            {{ repeatable_sum(name ~ ' * ' ~ name) }} as {{ name }}_squares,
        {% endfor %}
        {{ total('n_repeats') }} as n_runs
    from chances
    group by cell_id, k
),

sized as (
    select
        {% for name in ['pass_at', 'pass_hat'] %}
            {{ name }}_total,
            {{ name }}_total / n_problems as {{ name }},
            {{ effective_runs(
                '(' ~ name ~ '_total / n_problems)',
                sample_variance(name ~ '_total', name ~ '_squares', 'n_problems') ~ ' / n_problems',
                'n_problems', 'n_problems', 'n_runs / k'
            ) }} as {{ name }}_size,
        {% endfor %}
        cell_id,
        k,
        n_problems,
        n_runs
    from sums
)

select
    cells.collection,
    cells.benchmark_id,
    cells.actor_model,
    cells.arm,
    cells.cell_id,
    sized.k,
    sized.n_problems,
    sized.n_runs,
    {% for name in ['pass_at', 'pass_hat'] %}
        sized.{{ name }}_total,
        sized.{{ name }},
        {{ clustered_interval(name ~ '_', 'sized.' ~ name, 'sized.' ~ name ~ '_size') }},
    {% endfor %}
    case
        when sized.n_problems < cells.n_problems
            then concat(
                'Only ', sized.n_problems, ' of ', cells.n_problems, ' problems have ', sized.k,
                ' runs or more. The rest are left out, so do not compare this with a smaller k.'
            )
    end as caveat
from sized
inner join {{ ref('int_cells') }} as cells on sized.cell_id = cells.cell_id
order by cells.cell_order, sized.k
