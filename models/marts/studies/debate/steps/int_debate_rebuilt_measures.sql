{{ config(materialized='ephemeral') }}

with members as (
    select * from {{ ref('int_debate_release_members') }}
    where is_complete
),

primary_counts as (
    select
        cohort as subject,
        count(distinct problem_uid) as n_questions,
        count(*) filter (where is_modelled) as n_modelled,
        count(*) filter (where is_modelled and transition = 'collapse') as n_modelled_collapses,
        count(distinct case when is_modelled then problem_uid end) as n_modelled_questions
    from {{ ref('int_debate_cohort_debates') }}
    where cohort = 'primary' and is_complete
    group by cohort
),

-- One value is published for every pair of days, so the worst pair is compared.
day_pairs as (
    select
        x.subject,
        min(pairs.n_shared_questions) as n_shared_questions,
        case when count(pairs.rho) = count(*) then min(pairs.rho) end as rho,
        max(pairs.max_abs_difference) as max_abs_difference,
        max(pairs.n_changed_answers) as n_changed_answers
    from {{ ref('debate_drift_pairs') }} as pairs
    inner join members as x on pairs.collection = x.collection and x.subject = 'drift_days'
    inner join members as y on pairs.vs_collection = y.collection and y.subject = 'drift_days'
    group by x.subject
),

-- The authors' inventory predates the reruns' folders, and counts empty files.
listed_files as (
    select
        n_records,
        regexp_extract_all(
            source_file,
            '(?:^|/)(debate_traces|sa_causal|cross_benchmark|block|r5)[^/]*\.jsonl[^/]*$', 1
        )[1] as prefix,
        regexp_replace(source_file, '^.*/|\.jsonl[^/]*$', '', 'g') as stem
    from {{ ref('stg_landing__files') }}
    where not is_simulated and not regexp_matches(source_file, '(^|/)(thinking_off|gate)_rerun/')
),

inventory as (
    select
        'headline' as subject,
        prefix,
        count(*) as n_files,
        sum(n_records) as n_rows
    from listed_files
    where
        prefix is not null
        and stem not in (
            select members.run from members
            where members.subject = 'primary'
        )
        and 'headline' in (select members.subject from members)
    group by prefix
),

gates as (
    select
        run,
        gate,
        sum(n) as n,
        sum(n_gated) as n_gated,
        sum(n_prevented) as n_prevented,
        sum(n_lost) as n_lost
    from {{ ref('int_debate_cohort_gates') }}
    where cohort = '1255'
    group by run, gate
),

replays as (
    select
        *,
        split_part(cohort, '_', 1) as subject
    from {{ ref('debate_cohort_replay') }}
    where provenance = 'rebuilt'
)

select
    members.subject,
    measures.measure,
    {{ repeatable_sum('measures.k') }} as k,
    {{ repeatable_sum('measures.n') }} as n
from members
inner join {{ ref('int_debate_run_measures') }} as measures
    on members.collection = measures.collection
group by members.subject, measures.measure
-- A cohort's total needs every run's part.
having count(distinct case when measures.k is not null then members.run end) = min(members.n_runs)

union all
{{ debate_measures('primary_counts', 'subject', {
    'n_distinct_questions': 'n_questions', 'n_modelled': 'n_modelled',
    'n_modelled_collapses': 'n_modelled_collapses', 'n_modelled_questions': 'n_modelled_questions',
}) }}
union all
{{ debate_measures('day_pairs', 'subject', {
    'n_shared_questions': 'n_shared_questions', 'rho': 'rho',
    'max_abs_difference': 'max_abs_difference', 'n_changed_answers': 'n_changed_answers',
}) }}
union all
{{ debate_measures(
    'inventory', 'subject', {'n_files': 'n_files', 'n_rows': 'n_rows'}, "prefix || '/'"
) }}
union all
{{ debate_measures('gates', 'run', {
    'n': 'n', 'n_gated': 'n_gated', 'n_prevented': 'n_prevented', 'n_lost': 'n_lost',
}, "gate || '/'") }}
union all
{{ debate_replay_measures('replays', 'subject') }}
