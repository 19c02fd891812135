-- The key is the exact candidate. The grader never saw the normalized form, so two spellings of
-- one answer that it treats differently are not noise.
with gradings as (
    select
        collection,
        benchmark_id,
        count(*) > 1 as is_regraded,
        min(verdict) != max(verdict) as is_discordant
    from {{ ref('evaluator_calls') }}
    where verdict is not null and candidate_raw is not null
    group by collection, benchmark_id, problem_uid, candidate_raw
),

counts as (
    select
        collection,
        benchmark_id,
        {{ count_where('is_regraded') }} as noise_groups,
        {{ count_where('is_discordant') }} as noise_discordant_groups
    from gradings
    group by collection, benchmark_id
)

select
    scopes.collection,
    scopes.benchmark_id,
    counts.noise_groups,
    counts.noise_discordant_groups,
    {{ rate_with_interval('noise_floor', 'counts.noise_discordant_groups', 'counts.noise_groups') }}
from {{ ref('collection_summary') }} as scopes
left join counts
    on scopes.collection = counts.collection and scopes.benchmark_id = counts.benchmark_id
order by scopes.collection, scopes.benchmark_id
