with scores as (
    select * from {{ ref('stg_translated__ranked_scores') }}
),

runs as (
    select * from {{ ref('stg_translated__runs') }}
    where set_aside_reason is null
),

-- Where no score of a launch can decide a pass, its runs are not all wrong: they have no rate.
tasks as (
    select
        runs.launch,
        runs.domain,
        bool_or(scores.kind is not null) and not bool_or(scores.decides_pass) as is_score_only
    from scores
    inner join runs on scores.trajectory_id = runs.trajectory_id
    group by runs.launch, runs.domain
),

graded as (
    select
        logged.* exclude (is_score_only),  -- noqa: RF02
        runs.* exclude (run, launch, domain, set_aside_reason),  -- noqa: RF02
        coalesce(logged.is_score_only, tasks.is_score_only, false) as is_score_only,
        coalesce(
            logged.outcome,
            case when main_score.decides_pass then cast(main_score.value = 1 as bigint) end
        ) as grade,
        main_score.score_name || ' = ' || left(main_score.unreadable_value, 80) as unreadable_grade,
        main_score.trajectory_id is not null and main_score.value is null as lacks_score,
        -- Each of a tool's filters extracts an answer of its own.
        case when main_score.kind = 'metric' then main_score.answer else logged.answer end
            as held_answer,
        main_score.has_no_answer
    from runs
    inner join {{ ref('stg_translated__logged') }} as logged on runs.run = logged.run
    left join scores as main_score
        on runs.trajectory_id = main_score.trajectory_id and main_score.score_order = 1
    left join tasks on runs.launch = tasks.launch and runs.domain is not distinct from tasks.domain
)

select
    runs.trajectory_id,
    runs.source_format,
    runs.parts[1].source_file as source_file,
    runs.parts[1].source_line as source_line,
    {{ cell_scope('runs') }},
    setups.actor_model_full,
    runs.problem_uid,
    runs.replicate,
    runs.domain,
    coalesce(runs.run_id, setups.run_id) as run_id,
    runs.config_version,
    runs.grade is not null as judged,
    runs.grade is not null as graded,
    runs.grade,
    runs.unreadable_grade,
    runs.is_score_only,
    case
        when runs.unreadable_grade is not null then 'unreadable_grade'
        when runs.grade is null and (runs.lacks_score or not runs.is_score_only)
            then coalesce(runs.ungraded_cause, 'no_score')
    end as attrition_cause,
    case
        when runs.grade = 0 then if(runs.has_no_answer, 'empty_answer', runs.failure_kind)
    end as failure_kind,
    false as first_pass_logged,
    runs.has_messages as messages_logged,
    runs.held_answer as final_answer_held,
    runs.gold as gold_answer,
    {% for name in [
        'unmet_checks', 'stopping_condition', 'error', 'retries', 'actor_calls', 'lacks_calls',
        'input_tokens', 'output_tokens', 'cost_usd', 'other_input_tokens', 'other_output_tokens',
        'other_cost_usd', 'started_at', 'ended_at', 'unreadable_time',
    ] %}
        runs.{{ name }},
    {% endfor %}
    -- A duration of 0 is a tool that did not measure one.
    case
        when runs.wall_time_s is null then epoch(runs.ended_at - runs.started_at)
        else nullif(runs.wall_time_s, 0)
    end as wall_time_s,
    runs.question as problem_fingerprint
from graded as runs
inner join {{ ref('stg_translated__setups') }} as setups on runs.launch = setups.launch
