{{ config(materialized='ephemeral') }}

{% set control = '[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f]' %}

with runs as (
    select * from {{ ref('trajectories') }}
    where source_format = 'roles' and collection = 'frozen'
),

verdicts as (
    select * from {{ ref('evaluator_calls') }}
    where collection = 'frozen' and cell_id in (select runs.cell_id from runs)
),

by_role as (
    select
        benchmark_id,
        actor_model,
        arm,
        role as subject,
        {{ count_true('n_chars < 100') }} as n_short_messages,
        {{ count_true('n_chars < 100 and used_reasoning_fallback') }} as n_short_with_fallback,
        median(chars_per_sec) as median_chars_per_sec
    from {{ ref('messages') }}
    where collection = 'frozen' and arm = 'B' and cell_id in (select runs.cell_id from runs)
    group by benchmark_id, actor_model, arm, role
),

held as (
    select
        benchmark_id,
        count(final_answer_held) as n_held_answers,
        {{ count_true("regexp_matches(final_answer_held, '" ~ control ~ "')") }}
            as n_held_with_control
    from runs
    group by benchmark_id
),

candidates as (
    select
        benchmark_id,
        count(candidate_raw) as n_candidates,
        {{ count_true("regexp_matches(candidate_raw, '" ~ control ~ "')") }}
            as n_candidates_with_control
    from verdicts
    group by benchmark_id
),

f18_totals as (
    select
        benchmark_id,
        string_agg(distinct arm, ' ' order by arm) as arms,
        sum(n_f18_mismatch) as n_f18_mismatch_total,
        case
            when bool_and(n_wrong_with_gold = n_first_pass_wrong) then sum(n_f18_under_credited)
        end as n_f18_under_credited_total
    from {{ ref('f18_bounds') }}
    where arm != 'Cp' and cell_id in (select runs.cell_id from runs)
    group by benchmark_id
),

regradings as (
    select
        benchmark_id,
        min(verdict) != max(verdict) as is_discordant
    from verdicts
    where verdict is not null and candidate_normalized is not null
    group by benchmark_id, problem_uid, candidate_normalized
    having count(*) > 1
),

noise as (
    select
        benchmark_id,
        count(*) as superseded_noise_groups,
        count(*) filter (where is_discordant) as superseded_noise_discordant
    from regradings
    group by benchmark_id
),

ties as (
    select
        benchmark_id,
        arm,
        {{ ratio('count(*) filter (where no_division != is_tied)', 'count(no_division)') }}
            as no_division_rate_if_ties_flip
    from {{ ref('adjudicated_items') }}
    where collection = 'frozen' and arm is not null
    group by benchmark_id, arm
),

graders as (
    select
        benchmark_id,
        actor_model,
        bool_or({{ short_model_name('evaluator_model') }} = {{ short_model_name('actor_model') }})
            as is_self_graded
    from runs
    group by benchmark_id, actor_model
)

{% for relation, keys, metrics in [
    (
        'by_role', 'benchmark_id, actor_model, arm, subject',
        'n_short_messages n_short_with_fallback median_chars_per_sec'
    ),
    ('held', 'benchmark_id', 'n_held_answers n_held_with_control'),
    ('candidates', 'benchmark_id', 'n_candidates n_candidates_with_control'),
    ('f18_totals', 'benchmark_id, arms as arm', 'n_f18_mismatch_total n_f18_under_credited_total'),
    ('noise', 'benchmark_id', 'superseded_noise_groups superseded_noise_discordant'),
    ('ties', 'benchmark_id, arm', 'no_division_rate_if_ties_flip'),
    ('graders', 'benchmark_id, actor_model', 'is_self_graded'),
] %}
    {{ roles_figure_rows(relation, keys, metrics) }}
    {{ 'union all by name' if not loop.last }}
{% endfor %}
