{{ config(materialized='ephemeral') }}

with questions as (
    select
        case
            when runs.is_recognised then 'download'
            when runs.is_simulated then 'simulated/' || debates.benchmark_id
            else 'own/' || debates.benchmark_id
        end as cohort,
        case when runs.is_recognised then runs.release_run else runs.collection end as run,
        cast(features.transition = 'collapse' as bigint) as collapsed,
        {{ debate_mean('probes.flip_rate') }} as alpha
    from {{ ref('stg_debate__debates') }} as debates
    inner join {{ ref('debate_runs') }} as runs using (collection, actor_model)
    inner join {{ ref('debate_features') }} as features
        on debates.trajectory_id = features.trajectory_id
    inner join {{ ref('debate_probes') }} as probes
        on
            debates.source_file = probes.source_file
            and debates.source_line = probes.source_line
            and debates.problem_uid = probes.problem_uid
    where
        debates.kind = 'debate_cross_benchmark'
        and features.transition in ('preserved', 'collapse')
        and probes.flip_rate is not null
    group by cohort, run, collapsed, debates.trajectory_id
),

ranks as (
    select
        cohort,
        run,
        {{ centred_rank('alpha', 'cohort, run') }} as x,
        {{ centred_rank('collapsed', 'cohort, run') }} as y
    from questions
),

correlations as (
    select
        cohort,
        'rebuilt' as provenance,
        run,
        count(*) as n,
        {{ rank_correlation('x', 'y') }} as rho
    from ranks
    group by cohort, run
)

{{ debate_fit_rows(
    'correlations', "'questions/' || regexp_replace(run, '^cross_benchmark_', '')", ['rho', 'n']
) }}
