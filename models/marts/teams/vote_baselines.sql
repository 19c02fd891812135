with problems as not materialized (
    select
        votes.cell_id,
        votes.k,
        votes.n_answers,
        votes.accuracy,
        cast(votes.n_answers < votes.k as bigint) as n_short,
        clusters.cluster_id
    from {{ ref('int_vote_accuracies') }} as votes
    inner join {{ ref('int_cells') }} as cells on votes.cell_id = cells.cell_id
    left join {{ ref('int_problem_clusters') }} as clusters
        on cells.benchmark_id = clusters.benchmark_id and votes.problem_uid = clusters.problem_uid
),

means as (
    {{ mean_over_problems(
        'problems', ['cell_id', 'k'], 'accuracy', counts=['n_short', 'n_answers'], are_shares=true
    ) }}
),

sized as (
    select
        *,
        {{ effective_runs(
            'mean', 'pow(standard_error, 2)', 'n_units', 'n_equal_units', 'n_answers',
            critical='critical'
        ) }} as n_effective
    from ({{ with_critical_t('means') }})
),

sources as (
    select
        cell_id,
        source,
        count(distinct problem_uid) filter (where is_sampled) as n_sampled
    from {{ ref('int_independent_answers') }}
    group by cell_id, source
)

select
    {{ cell_scope('cells') }},
    cells.cell_id,
    sized.k,
    sources.source,
    sized.n,
    sized.n_short,
    sources.n_sampled,
    sized.mean,
    {{ clustered_interval('interval_', 'sized.mean', 'sized.n_effective') }}
from sized
inner join sources on sized.cell_id = sources.cell_id
inner join {{ ref('int_cells') }} as cells on sized.cell_id = cells.cell_id
order by cells.cell_order, sized.k
