with staged as (
    select
        logged.* replace (
            coalesce(votes.is_graded, votes.has_first_pass, logged.judged) as judged,
            coalesce(votes.is_graded, logged.graded) as graded,
            coalesce(votes.has_first_pass, logged.first_pass_logged) as first_pass_logged,
            {% for name in ['grade', 'first_pass_correct'] %}
                coalesce(votes.{{ name }}, logged.{{ name }}) as {{ name }},
            {% endfor %}
            coalesce(votes.final_majority, logged.final_answer_held) as final_answer_held,
            coalesce(votes.endpoint_round, logged.rounds_used) as rounds_used
        )
    from {{ ref('int_staged_trajectories') }} as logged
    left join {{ ref('int_vote_grades') }} as votes on logged.trajectory_id = votes.trajectory_id
),

actors as (
    select
        source_format,
        benchmark_id,
        actor_model,
        min(actor_model_full) as full_name
    from staged
    group by source_format, benchmark_id, actor_model
),

-- A format shortens names knowing only its own, so two formats may give two models one name.
namesakes as (
    select
        actors.source_format,
        actors.actor_model,
        min(actors.full_name) as full_name
    from actors
    inner join actors as others
        on actors.benchmark_id = others.benchmark_id and actors.actor_model = others.actor_model
    where
        actors.full_name != others.full_name
        and actors.full_name != actors.actor_model
        and others.full_name != others.actor_model
        and {{ short_model_name('actors.full_name') }} = actors.actor_model
        and not list_contains({{ study_formats() }}, actors.source_format)
    group by actors.source_format, actors.actor_model
),

runs as (
    select
        staged.* replace (coalesce(namesakes.full_name, staged.actor_model) as actor_model),
        staged.actor_model as staged_actor_model
    from staged
    left join namesakes
        on
            staged.source_format = namesakes.source_format
            and staged.actor_model = namesakes.actor_model
),

-- An answer that names no benchmark serves every benchmark. A data test refuses conflicts.
gold as (
    select
        staged.trajectory_id,
        min(answers.answer) as answer,
        min(answers.answer_normalized) as gold_normalized
    from staged
    inner join {{ ref('stg_landing__gold_answers') }} as answers
        on
            staged.problem_uid = answers.problem_uid
            and coalesce(answers.benchmark_id, staged.benchmark_id) = staged.benchmark_id
    group by staged.trajectory_id
)

select
    runs.* replace (
        coalesce(declared.verdict_budget, runs.verdict_budget) as verdict_budget,
        coalesce(runs.gold_answer, gold.answer) as gold_answer
    ),
    {{ trajectory_key('runs') }} as trajectory_key,
    {{ cell_key('runs') }} as cell_id,
    {{ normalize_answer('runs.final_answer_held') }} as held_normalized,
    coalesce({{ normalize_answer('runs.gold_answer') }}, gold.gold_normalized) as gold_normalized,
    files.is_simulated
from runs
left join {{ ref('stg_config__arms') }} as declared on runs.arm = declared.arm
left join gold on runs.trajectory_id = gold.trajectory_id
left join {{ ref('stg_landing__files') }} as files on runs.source_file = files.source_file
