{# Each rate of `cell_summary`, as a run's 1 or 0; null if the run is not in the denominator.
   An accuracy weighs problems equally, as `measure_summary` does. The others weigh runs equally. #}
{% set accuracies = {
    'first_pass_accuracy': 'first_pass_correct',
    'final_accuracy': 'final_correct_prereg',
} %}
{% set shares_of_runs = {
    'recovery_rate': if_wrong('final_correct_prereg'),
    'attrition_rate': 'cast(attrition as bigint)',
    'exhaustion_rate': 'cast(exhausted as bigint)',
} %}

with runs as not materialized (
    select
        runs.* exclude (cluster_id),  -- noqa: RF02
        clusters.cluster_id
    from {{ ref('trajectories') }} as runs
    inner join {{ ref('int_cells') }} as cells on runs.cell_id = cells.cell_id
    left join {{ ref('int_problem_clusters') }} as clusters
        on runs.benchmark_id = clusters.benchmark_id and runs.problem_uid = clusters.problem_uid
    where cells.is_clustered
),

scored as (
    {% for name, score in accuracies.items() %}
        select
            cell_id,
            '{{ name }}' as rate_name,
            cluster_id,
            count(*) as n_runs,
            sum({{ score }}) / count(*) as score
        from runs
        where {{ score }} is not null
        group by cell_id, problem_uid, cluster_id
        union all
    {% endfor %}
    {% for name, score in shares_of_runs.items() %}
        select
            cell_id,
            '{{ name }}' as rate_name,
            coalesce('cluster ' || cluster_id, 'problem ' || problem_uid) as cluster_id,
            1 as n_runs,
            {{ score }} as score
        from runs
        where {{ score }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

means as (
    {{ mean_over_problems(
        'scored', ['cell_id', 'rate_name'], 'score', counts=['n_runs'], are_shares=true
    ) }}
),

sized as (
    select
        *,
        {{ effective_runs(
            'mean', 'pow(standard_error, 2)', 'n_units', 'n_equal_units', 'n_runs',
            critical='critical'
        ) }} as n_effective
    from ({{ with_critical_t('means') }}) as estimates
)

select
    cell_id,
    rate_name,
    mean as rate,
    n_effective,
    {{ clustered_interval('rate_', 'mean', 'n_effective') }}
from sized
