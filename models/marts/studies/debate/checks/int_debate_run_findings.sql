with main_tests as (
    select * from {{ ref('debate_rank_tests') }}
    where provenance != 'seeded' and summary = 'mean' and predictor = 'alpha' and left_out is null
),

leave_one_out as (
    select
        cohort,
        min(rho) as lowest,
        max(rho) as highest
    from {{ ref('debate_rank_tests') }}
    where unit = 'family' and left_out is not null
    group by cohort
),

family_tests as (
    select
        main_tests.*,
        round(main_tests.rho, 3) as short_rho,
        round(leave_one_out.lowest, 3) as lowest,
        round(leave_one_out.highest, 3) as highest,
        leave_one_out.lowest * leave_one_out.highest < 0 as is_fragile,
        case
            when main_tests.provenance = 'partly_seeded'
                then ' Some inputs are published values: debate_model_scores says which.'
            else ''
        end as seed_note
    from main_tests
    left join leave_one_out on main_tests.cohort = leave_one_out.cohort
),

cohorts as (
    select
        *,
        case
            when refusal is not null
                then {{ message("The families of cohort {cohort} were not tested. {refusal}") }}
            else {{ message("In cohort {cohort}, alpha ranks {n_units} families by collapse with rho
                {short_rho} (exact two-sided p {p_two_sided:p}); leaving some out gives {lowest} to
                {highest}.{seed_note}") }}
        end as account
    from family_tests
)

select
    collection,
    actor_model,
    'debate_release_rows' as check_name,
    case when is_recognised then 'ok' else 'warn' end as status,
    case
        when is_recognised and has_published_checksum
            then {{ message("The run has the name, the {n_rows:count} rows and the checksum of
                DebateLedger's.") }}
        when is_recognised
            then {{ message("The run has the name and the {n_rows:count} rows of DebateLedger's. No
                checksum of this file as downloaded is published, so its content is not
                verified.") }}
        when n_rows = n_rows_published and not has_published_checksum
            then {{ message("The run has a DebateLedger name and row count but not the published
                checksum, so it is not compared with the published values. If it is the authors'
                file, download it again and leave it as it comes.") }}
        when n_rows = n_rows_published
            then {{ message("Two different files have this run's name and row count, so neither is
                compared with the published values. Remove one.") }}
        else {{ message("The run has a DebateLedger name but {n_rows:count} rows, not
            {n_rows_published:count}, so it is not compared with the published values. If it is
            the authors' file, download it again.") }}
    end as message
from {{ ref('debate_runs') }}
where n_rows_published is not null and not is_simulated

union all by name

select
    collection,
    actor_model,
    'debate_repeated_questions' as check_name,
    'warn' as status,
    {{ message("{n_rows:count} debates cover {n_questions:count} questions. Each repeat counts as a
        debate, as in the study, so the ledger's intervals are too narrow. If the repeats come from
        a resumed run, remove them.") }} as message
from {{ ref('debate_runs') }}
where layout in ('debate', 'debate_features', 'debate_cross_benchmark') and n_rows > n_questions

union all by name

-- A cohort spans collections, so it is no scope of a finding, and the cohorts share one.
select
    'debate_family_test' as check_name,
    case
        when bool_or(is_fragile and refusal is null) then 'warn'
        when count(refusal) > 0 then 'not_checkable'
        else 'ok'
    end as status,
    string_agg(account, ' ' order by cohort) as message
from cohorts
having count(*) > 0
