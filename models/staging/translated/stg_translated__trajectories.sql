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

stated as (
    select *
    from ({{ calls_of_runs(
        'model_calls', ref('stg_translated__parsed_model_calls'), ref('stg_translated__parts')
    ) }})
    where is_total
),

-- A tool may state a run's totals for each model apart, in the shape of a call.
totals as (
    select
        {% for prefix, whose in [('', "party = 'team'"), ('other_', "party != 'team'")] %}
            {% set own = 'case when ' ~ whose ~ ' then ' %}
            {{ total(own ~ 'whole_input end') }} as {{ prefix }}input_tokens,
            {{ total(own ~ 'whole_output end') }} as {{ prefix }}output_tokens,
            case
                when count({{ own }}cost_usd end) = count({{ own }}call_index end)
                    then {{ repeatable_sum(own ~ 'cost_usd end') }}
            end as {{ prefix }}cost_usd,
        {% endfor %}
        trajectory_id
    from ({{ with_whole_tokens('stated') }})
    group by trajectory_id
),

graded as (
    select
        logged.* exclude (is_score_only),  -- noqa: RF02
        runs.* exclude (run, launch, domain, question, set_aside_reason),  -- noqa: RF02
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
        on
            runs.trajectory_id = main_score.trajectory_id and main_score.score_order = 1
            and main_score.kind is distinct from 'measure'
    left join tasks on runs.launch = tasks.launch and runs.domain is not distinct from tasks.domain
)

select
    runs.trajectory_id,
    runs.source_format,
    runs.parts[1].source_file as source_file,
    runs.parts[1].source_line as source_line,
    {{ cell_scope('runs') }},
    setups.actor_model_full,
    setups.lacks_settings,
    runs.problem_uid,
    runs.replicate,
    runs.domain,
    coalesce(runs.run_id, setups.run_id) as run_id,
    runs.config_version,
    coalesce(runs.grade, runs.settled['first_pass_correct']) is not null as judged,
    runs.grade is not null as graded,
    runs.grade,
    coalesce(runs.settled['unreadable_grade'], runs.unreadable_grade) as unreadable_grade,
    runs.is_score_only,
    case
        when runs.settled['attrition_cause'] is not null then runs.settled['attrition_cause']
        when runs.unreadable_grade is not null then 'unreadable_grade'
        when runs.grade is null and (runs.lacks_score or not runs.is_score_only)
            then coalesce(runs.ungraded_cause, 'no_score')
    end as attrition_cause,
    case
        when runs.settled['failure_kind'] is not null then runs.settled['failure_kind']
        when runs.grade = 0 then if(runs.has_no_answer, 'empty_answer', runs.failure_kind)
    end as failure_kind,
    runs.settled['first_pass_correct'] is not null as first_pass_logged,
    {{ as_integer("runs.settled['verdict_budget']") }} as verdict_budget,
    {% for name in [
        'logged_repeat', 'evaluator_model', 'cluster_id', 'other_model', 'is_replay',
        'first_pass_correct', 'verdicts_logged', 'replies_are_samples',
    ] %}
        runs.settled['{{ name }}'] as {{ name }},
    {% endfor %}
    false as answers_logged,
    coalesce(runs.settled['messages_logged'], runs.has_messages) as messages_logged,
    runs.held_answer as final_answer_held,
    runs.gold as gold_answer,
    {% for name in [
        'unmet_checks', 'stopping_condition', 'error', 'retries', 'actor_calls', 'lacks_calls',
        'started_at', 'ended_at', 'unreadable_time',
    ] %}
        runs.{{ name }},
    {% endfor %}
    {% for prefix in ['', 'other_'] %}
        {% for name in [prefix ~ 'input_tokens', prefix ~ 'output_tokens', prefix ~ 'cost_usd'] %}
            coalesce(runs.{{ name }}, totals.{{ name }}) as {{ name }},
        {% endfor %}
    {% endfor %}
    -- A duration of 0 is a tool that did not measure one.
    case
        when runs.wall_time_s is null then epoch(runs.ended_at - runs.started_at)
        else nullif(runs.wall_time_s, 0)
    end as wall_time_s,
    runs.question as problem_fingerprint
from graded as runs
inner join {{ ref('stg_translated__setups') }} as setups on runs.launch = setups.launch
left join totals on runs.trajectory_id = totals.trajectory_id
