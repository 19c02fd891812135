-- Where a run can pass without an answer, the logs leave answers out, and a blank means nothing.
with passing_blanks as (
    select distinct cell_id from {{ ref('int_runs') }}
    where answers_logged and grade = 1 and coalesce(trim(final_answer_held), '') = ''
),

-- Without pass and fail, the primary score stands in: from 0 at its worst to 1 at its best.
rated as (
    select
        scores.trajectory_id,
        (scores.value - measures.range_low) / (measures.range_high - measures.range_low) as share,
        case when measures.lower_is_better then 1 - share else share end as rating
    from {{ ref('scores') }} as scores
    inner join {{ ref('int_runs') }} as runs on scores.trajectory_id = runs.trajectory_id
    inner join {{ ref('int_measures') }} as measures
        on
            runs.benchmark_id = measures.benchmark_id
            and {{ score_measure('scores.score_name') }} = measures.measure
    where measures.is_primary
),

-- Where questions are logged, a run that lacks its own is not known by its prompt, which differs.
logging_questions as (
    select distinct cell_id from {{ ref('int_runs') }}
    where problem_fingerprint is not null
),

marked as (
    select distinct trajectory_id from {{ ref('int_sentinel_scores') }}
    where decides_result
),

runs as (
    select
        runs.* replace (
            case
                when logging_questions.cell_id is null then runs.problem_fingerprint
                else staged.problem_fingerprint
            end as problem_fingerprint
        ),
        verdicts.n_readable_verdicts,
        coalesce(runs.final_correct_prereg, rated.rating) as merit,
        runs.graded or rated.trajectory_id is not null as is_scored,
        -- Output that a validator sent back is part of the protocol, and no fault of a service.
        runs.retries > coalesce(runs.n_regeneration_rejects, 0) as is_retried,
        case
            when not is_scored or merit = 1 then null
            when staged.failure_kind is not null then staged.failure_kind
            when marked.trajectory_id is not null then 'sentinel_score'
            when trim(runs.error) != '' then 'error'
            when transcripts.was_cut_off then 'cut_off'
            when regexp_matches(
                lower(runs.stopping_condition),
                '(message|token|time|working|step|cost|context)_limit|timeout|max_steps'
            ) then 'limit'
            when transcripts.ends_on_empty_reply and runs.final_answer_held is null
                then 'empty_answer'
            when
                staged.answers_logged
                and not coalesce(regexp_matches(runs.final_answer_held, '\S'), false)
                and runs.cell_id not in (select passing_blanks.cell_id from passing_blanks)
                then 'empty_answer'
        end as failure,
        staged.answers_logged
        or transcripts.was_cut_off is not null
        or marked.trajectory_id is not null
        or coalesce(staged.failure_kind, runs.error, runs.stopping_condition) is not null
            as shows_failures,
        staged.problem_fingerprint is not null as is_question_logged,
        transcripts.n_prompts > 1 as is_dialogue
    from {{ ref('trajectories') }} as runs
    inner join {{ ref('int_runs') }} as staged on runs.trajectory_id = staged.trajectory_id
    left join logging_questions on runs.cell_id = logging_questions.cell_id
    left join marked on runs.trajectory_id = marked.trajectory_id
    left join rated on runs.trajectory_id = rated.trajectory_id
    left join {{ ref('int_transcripts') }} as transcripts
        on runs.trajectory_id = transcripts.trajectory_id
    left join {{ ref('int_verdict_features') }} as verdicts
        on runs.trajectory_id = verdicts.trajectory_id
)

select
    cell_id,
    problem_uid,
    min(cluster_id) as cluster_id,
    count(*) as n_runs,
    count(*) filter (where attrition) as n_lost,
    count(failure) as n_failed,
    {% for kind in failure_kinds() %}
        count(*) filter (where failure = '{{ kind }}') as n_{{ kind }},
    {% endfor %}
    count(*) filter (where shows_failures) as n_showing_failures,
    count(*) filter (where is_retried) as n_retried,
    count(is_retried) as n_showing_retries,
    -- A grader that failed and was asked again gave the team no further try.
    count(*) filter (where n_readable_verdicts > verdict_budget) as n_over_budget,
    min(verdict_budget) as least_verdict_budget,
    max(verdict_budget) as verdict_budget,
    max(call_budget) as call_budget,
    avg(final_correct_prereg) as final_score,
    avg(case when graded then final_correct_asgraded end) as graded_score,
    avg({{ if_wrong('final_correct_prereg') }}) as recovery_score,
    avg(case when attrition then 1 else final_correct_prereg end) as score_if_lost_passed,
    avg(merit) as merit,
    sign(count(merit)) as n_with_merit,
    avg(case when failure is not null and merit is not null then 1 else merit end)
        as merit_without_failures,
    avg(case when is_retried and merit is not null then 0 else merit end) as merit_without_retries,
    count(problem_fingerprint) as n_with_question,
    min(problem_fingerprint) as first_question,
    nullif(max(problem_fingerprint), first_question) as second_question,
    case when second_question is null then first_question end as question,
    bool_or(is_question_logged) as is_question_logged,
    bool_or(is_dialogue) as is_dialogue
from runs
group by cell_id, problem_uid
