with lines as (
    select * from {{ ref('stg_lm_eval__lines') }}
    where set_aside_reason is null
),

verdicts as (
    select
        lines.trajectory_id,
        lines.answer,
        lines.has_no_answer,
        cast(scores.value as bigint) as grade,
        scores.score_name || ' = ' || left(scores.unreadable_value, 80) as unreadable_grade
    from {{ ref('stg_lm_eval__scores') }} as scores
    inner join lines
        on
            scores.trajectory_id = lines.trajectory_id
            and regexp_replace(scores.score_name, '^[^,]*,', '') = lines.filter_name
    where scores.decides_pass
)

select
    lines.trajectory_id,
    'lm_eval' as source_format,
    lines.source_file,
    lines.source_line,
    {{ cell_scope('lines') }},
    setups.actor_model_full,
    lines.problem_uid,
    setups.replicate,
    lines.domain,
    setups.run_id,
    verdicts.grade is not null as judged,
    verdicts.grade is not null as graded,
    verdicts.grade,
    verdicts.unreadable_grade,
    case when not verdicts.has_no_answer then verdicts.answer end as final_answer_held,
    -- An eval with no verdict at all, as with --predict_only, has not got every answer wrong.
    count(verdicts.trajectory_id) over (partition by lines.setup_id, lines.task) = 0
        as is_score_only,
    case when not (graded or is_score_only) then 'no_score' end as attrition_cause,
    case when verdicts.grade = 0 and verdicts.has_no_answer then 'empty_answer' end as failure_kind,
    false as first_pass_logged,
    lines.messages_logged,
    {{ fingerprint('lines.doc_hash') }} as problem_fingerprint
from lines
inner join {{ ref('stg_lm_eval__setups') }} as setups on lines.setup_id = setups.setup_id
left join verdicts on lines.trajectory_id = verdicts.trajectory_id
where lines.is_first
