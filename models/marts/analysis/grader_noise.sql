{% set letters = '(?i)^\\W*(answer\\W+)?[a-z](\\W+[a-z])*\\W*$' %}

-- The key is the exact candidate. The grader never saw the normalized form, so two spellings of
-- one answer that it treats differently are not noise.
with answers as (
    select
        calls.*,
        runs.problem_fingerprint,
        -- The letter of an option is another answer once the options are shuffled.
        case
            when regexp_matches(calls.candidate_raw, '{{ letters }}')
                then transcripts.prompt_fingerprint
        end as options_shown
    from {{ ref('evaluator_calls') }} as calls
    inner join {{ ref('int_runs') }} as runs on calls.trajectory_id = runs.trajectory_id
    left join {{ ref('int_transcripts') }} as transcripts
        on calls.trajectory_id = transcripts.trajectory_id
    where calls.verdict is not null and calls.candidate_raw is not null
),

gradings as (
    select
        collection,
        benchmark_id,
        count(*) > 1 as is_regraded,
        min(verdict) != max(verdict) as is_discordant
    from answers
    group by
        collection, benchmark_id, problem_uid, problem_fingerprint, options_shown, candidate_raw
),

counts as (
    select
        collection,
        benchmark_id,
        count(*) filter (where is_regraded) as noise_groups,
        count(*) filter (where is_discordant) as noise_discordant_groups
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
