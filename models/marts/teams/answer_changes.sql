with answers as (
    select
        cell_id,
        agent,
        count(*) as n_answers,
        count(*) - count(answer) as n_unparsed,
        count(*) filter (where is_right) as n_right
    from {{ ref('agent_answers') }}
    where is_right is not null
    group by cell_id, agent
),

steps as (
    select
        {% for name, condition in [
            ('n_steps', 'true'),
            ('n_changes', 'has_changed'),
            ('n_right_to_wrong', 'was_right and not is_right'),
            ('n_wrong_to_right', 'is_right and not was_right'),
            ('n_yields', 'yielded_to is not null'),
        ] %}
            coalesce({{ total('case when ' ~ condition ~ ' then n_steps end') }}, 0)
                as {{ name }},
        {% endfor %}
        answers.cell_id,
        answers.agent
    from answers
    left join {{ ref('int_answer_changes') }} using (cell_id, agent)
    group by answers.cell_id, answers.agent
)

select
    {{ cell_scope('cells') }},
    cells.cell_id,
    answers.agent,
    answers.n_answers,
    answers.n_unparsed,
    answers.n_right,
    steps.n_steps,
    steps.n_changes,
    steps.n_right_to_wrong,
    steps.n_wrong_to_right,
    steps.n_yields
from answers
inner join steps on answers.cell_id = steps.cell_id and answers.agent = steps.agent
inner join {{ ref('int_cells') }} as cells on answers.cell_id = cells.cell_id
order by cells.cell_order, {{ natural_order('answers.agent') }}
