with turns as (
    select
        debates.collection,
        debates.benchmark_id,
        debates.actor_model,
        debates.problem_uid,
        answers.trajectory_id,
        answers.round_number,
        answers.seat,
        answers.answer,
        answers.text
    from {{ ref('stg_debate__turns') }} as answers
    inner join {{ ref('stg_debate__debates') }} as debates
        on answers.trajectory_id = debates.trajectory_id
    -- The parser reads option letters, so it has nothing to say about numeric answers.
    where
        regexp_matches(debates.correct_label, '^[A-J]$')
        and answers.trajectory_id in (
            select written.trajectory_id from {{ ref('stg_debate__answers') }} as written
            where written.has_text
        )
),

-- Traces do not log a question's options. GPQA always has four; elsewhere all ten are allowed.
steps as (
    {% for letters, comparison in [('A-D', '='), ('A-J', '!=')] %}
        select
            *,
            {{ if_option(tagged_letter('text', 1), letters) }} as tag,
            {{ phrased_letter('text', letters) }} as phrase,
            {{ lone_letter('text', letters) }} as lone_letter,
            {{ last_capital('text', letters) }} as fallback
        from turns
        where benchmark_id {{ comparison }} 'gpqa'
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    trajectory_id,
    collection,
    benchmark_id,
    actor_model,
    problem_uid,
    round_number,
    seat,
    answer as stored_answer,
    coalesce(tag, phrase, lone_letter, fallback) as with_fallback,
    case
        {% for step in ['tag', 'phrase', 'lone_letter', 'fallback'] %}
            when {{ step }} is not null then '{{ step }}'
        {% endfor %}
    end as parsed_by,
    coalesce(
        {{ tagged_letter('text', -1) }},
        {{ phrased_letter('text', 'A-J') }},
        {{ lone_letter('text', 'A-J', loose=true) }}
    ) as no_fallback,
    coalesce(
        {{ tagged_letter('text', -1) }},
        {{ lone_letter('text', 'A-J', loose=true, last_line=true) }}
    ) as tag_only
from steps
order by collection, problem_uid, trajectory_id, round_number, seat
