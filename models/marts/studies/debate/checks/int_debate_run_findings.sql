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
),

-- A cohort spans collections, so it is no scope of a finding, and the cohorts share one.
all_cohorts as (
    select
        bool_or(is_fragile and refusal is null) as is_any_fragile,
        count(refusal) as n_refused,
        string_agg(account, ' ' order by cohort) as accounts
    from cohorts
    having count(*) > 0
),

-- The paper's replay pools several models' runs, and its sign is the one that is quoted.
replays as (
    select
        chosen.n,
        chosen.net,
        other.net as other_net
    from {{ ref('debate_cohort_replay') }} as chosen
    inner join {{ ref('debate_cohort_replay') }} as other using (gate, provenance)
    where
        provenance = 'rebuilt'
        and gate = 'r1_majority_changed'
        and chosen.cohort = '1255'
        and other.cohort = '1255_round4'
)

{% set is_altered = 'warns and n_rows = n_rows_published and not has_published_checksum' %}
{% set is_doubled = 'warns and n_rows = n_rows_published and has_published_checksum is not false' %}
{{ check(
    ref('debate_runs'), name='debate_release_rows', about=['collection', 'actor_model'],
    where='n_rows_published is not null and not is_simulated',
    warn='not is_recognised',
    summary=[
        ('is_recognised and has_published_checksum',
            "The run has the name, the {n_rows:count} rows and the checksum of DebateLedger's."),
        ('is_recognised and has_published_checksum is null',
            "The run has the name and the {n_rows:count} rows of DebateLedger's."),
        (is_altered,
            "The run has a DebateLedger name and row count but not the published checksum."),
        (is_doubled, "Two different files have this run's name and row count."),
        ('n_rows != n_rows_published', "The run has a DebateLedger name but {n_rows:count} rows, not
            {n_rows_published:count}."),
    ],
    detail=[
        ('is_recognised and has_published_checksum is null', "No checksum of this file as downloaded
            is published, so its content is not verified."),
        ('warns', "It is not compared with the published values."),
    ],
    advice=[
        (is_doubled, "Remove one."),
        ('warns and not (' ~ is_doubled ~ ')',
            "If it is the authors' file, download it again and leave it as it comes."),
    ],
) }}

union all by name

{{ check(
    ref('debate_runs'), name='debate_repeated_questions', about=['collection', 'actor_model'],
    where="layout in ('debate', 'debate_features', 'debate_cross_benchmark')
        and n_rows > n_questions",
    summary="{n_rows:count} debates cover {n_questions:count} questions.",
    detail="Each repeat counts as a debate, as in the study, so the ledger's intervals are too
        narrow.",
    advice="If the repeats come from a resumed run, remove them.",
) }}

union all by name

{{ check(
    'all_cohorts', name='debate_family_test', about='study',
    status="case when is_any_fragile then 'warn' when n_refused > 0 then 'not_checkable'
        else 'ok' end",
    summary="{accounts}",
) }}

union all by name

{{ check(
    'replays', name='debate_endpoint_flips_sign', about='study',
    warn='sign(net) != sign(other_net)',
    summary="On the paper's {n:count} debates, the gate r1_majority_changed nets {net} at round 3
        and {other_net} at the stored endpoint.",
    advice="Report both, from `debate_cohort_replay`.",
) }}
