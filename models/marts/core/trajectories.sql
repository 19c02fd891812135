{% set totals = [
    'actor_calls', 'input_tokens', 'output_tokens', 'cost_usd', 'other_input_tokens',
    'other_output_tokens', 'other_cost_usd',
] %}

with totalled as not materialized (
    select
        runs.* exclude ({{ totals | join(', ') }}),  -- noqa: RF02
        totals.{{ totals | join(', totals.') }}
    from {{ ref('int_runs') }} as runs
    left join {{ ref('int_run_totals') }} as totals on runs.trajectory_id = totals.trajectory_id
),

staged as not materialized (
    select
        * replace (
            coalesce(is_score_only, false) and grade is null and first_pass_correct is null
                as is_score_only
        ),
        coalesce(greatest(input_tokens, output_tokens) > 0, actor_calls > 0, messages_logged, false)
            as used_a_model
    from totalled
),

-- A harness that does not know a model's price logs 0. Where it priced no run of a cell, those
-- that died before their first call must not make the cell look free.
unpriced_cells as (
    select cell_id from staged
    where cost_usd is not null
    group by cell_id
    having max(cost_usd) = 0 and bool_or(cost_usd = 0 and used_a_model)
),

runs as (
    select
        runs.* replace (
            runs.judged and not runs.is_score_only as judged,
            runs.graded and not runs.is_score_only as graded
        ),
        not runs.graded and not runs.is_score_only as attrition,
        case when not runs.is_score_only then coalesce(runs.grade, 0) end as final_correct_prereg,
        verdicts.n_verdicts,
        verdicts.first_passing_verdict,
        verdicts.second_verdict_passed,
        verdicts.last_submitted_answer,
        case
            when not runs.answers_logged then null
            when verdicts.n_verdicts = 0 then false
            when runs.answers_logged and verdicts.last_submitted_answer is not null
                then coalesce(runs.held_normalized != verdicts.last_submitted_normalized, false)
        end as f18_mismatch,
        runs.held_normalized = runs.gold_normalized as held_equals_gold,
        coalesce(
            runs.graded
            and runs.held_normalized = verdicts.last_submitted_normalized
            and runs.gold_normalized is not null,
            false
        ) as in_f18_control
    from staged as runs
    left join {{ ref('int_verdict_features') }} as verdicts
        on runs.trajectory_id = verdicts.trajectory_id
)

select
    runs.trajectory_id,
    runs.trajectory_key,
    runs.collection,
    runs.benchmark_id,
    runs.actor_model,
    runs.arm,
    runs.cell_id,
    runs.problem_uid,
    runs.replicate,
    runs.source_format,
    runs.source_file,
    runs.source_line,
    runs.is_simulated,
    runs.actor_model_full,
    runs.evaluator_model,
    runs.domain,
    runs.run_id,
    runs.config_version,
    runs.judged,
    runs.graded,
    runs.attrition,
    case
        when runs.attrition then coalesce(runs.attrition_cause, 'not_logged')
        when runs.is_score_only then runs.attrition_cause
    end as attrition_cause,
    runs.first_pass_correct,
    -- Judged, not graded: a run that failed a verdict and then died still had a wrong first pass.
    case
        when runs.first_pass_logged then coalesce(runs.first_pass_correct = 0, false)
    end as first_pass_wrong,
    runs.final_correct_prereg,
    runs.grade as final_correct_asgraded,
    case
        when runs.first_pass_correct = 1 and runs.final_correct_prereg = 1 then 'held'
        when runs.first_pass_correct = 1 then 'lost'
        when runs.first_pass_correct = 0 and runs.final_correct_prereg = 1 then 'recovered'
        when runs.first_pass_correct = 0 then 'unrecovered'
        when runs.graded and runs.grade = 1 then 'passed'
        when runs.graded then 'failed'
        else 'unjudged'
    end as outcome,
    runs.stopping_condition,
    runs.hard_failure,
    runs.failed_hard,
    runs.exhausted,
    runs.error,
    runs.cycles,
    runs.rounds_used,
    runs.actor_calls,
    runs.retries,
    runs.verdict_budget,
    runs.call_budget,
    runs.n_verdicts as submissions,
    runs.n_verdicts as evaluator_calls,
    runs.first_passing_verdict,
    runs.second_verdict_passed,
    messages.n_role_messages,
    enforcement.n_enforcement_events,
    enforcement.n_rejections as n_regeneration_rejects,
    enforcement.n_boundary_rejections,
    enforcement.n_regenerated,
    messages.reviewer_first_route,
    messages.n_declines = 0 as reviewer_never_declines,
    messages.n_approvals,
    messages.n_declines,
    messages.feedback_in_prompt,
    prompts.history_only_prompts,
    texts.functional_collapse,
    texts.unanimous_first_pass,
    texts.byte_duplicate_opening,
    texts.n_distinct_answers <= 1 as frozen_answer,
    texts.n_distinct_answers,
    runs.final_answer_held,
    runs.last_submitted_answer,
    runs.held_equals_gold,
    runs.f18_mismatch,
    case
        when runs.gold_normalized is not null and runs.f18_mismatch is not null
            then runs.f18_mismatch and runs.held_equals_gold and runs.final_correct_prereg = 0
    end as f18_under_credited,
    runs.in_f18_control,
    case when runs.in_f18_control and runs.held_equals_gold then runs.grade = 0 end
        as violates_f18_control,
    messages.n_slow_messages as f13_n_low_chars_per_sec,
    runs.input_tokens,
    runs.output_tokens,
    case
        when runs.used_a_model or unpriced_cells.cell_id is not null then nullif(runs.cost_usd, 0)
        else runs.cost_usd
    end as cost_usd,
    runs.wall_time_s,
    runs.started_at,
    runs.ended_at,
    coalesce(runs.problem_fingerprint, transcripts.prompt_fingerprint) as problem_fingerprint,
    runs.cluster_id,
    runs.other_input_tokens,
    runs.other_output_tokens,
    runs.is_score_only,
    runs.other_cost_usd,
    conduct.n_tool_calls,
    conduct.n_tool_errors,
    conduct.n_handoffs,
    conduct.has_loop,
    caveats.caveat as text_caveat,
    runs.gold_answer,
    array_to_string(runs.unmet_checks, chr(10)) as unmet_checks
from runs
left join unpriced_cells on runs.cell_id = unpriced_cells.cell_id
left join {{ ref('int_message_features') }} as messages
    on runs.trajectory_id = messages.trajectory_id
left join {{ ref('int_transcripts') }} as transcripts
    on runs.trajectory_id = transcripts.trajectory_id
left join {{ ref('int_run_conduct') }} as conduct on runs.trajectory_id = conduct.trajectory_id
left join {{ ref('int_text_features') }} as texts on runs.trajectory_id = texts.trajectory_id
left join {{ ref('int_prompt_accounting') }} as prompts
    on runs.trajectory_id = prompts.trajectory_id
left join {{ ref('int_enforcement_features') }} as enforcement
    on runs.trajectory_id = enforcement.trajectory_id
left join {{ ref('int_text_caveats') }} as caveats on runs.cell_id = caveats.cell_id
order by runs.source_file, runs.source_line, runs.trajectory_id
