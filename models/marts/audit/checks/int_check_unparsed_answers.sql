-- Where agents take turns, some are not meant to answer.
with runs as (
    select
        answers.cell_id,
        count(*) as n_answers,
        count(*) - count(answers.answer) as n_unparsed
    from {{ ref('agent_answers') }} as answers
    inner join {{ ref('int_staged_panels') }} as panels
        on answers.trajectory_id = panels.trajectory_id
    where panels.is_side_by_side
    group by answers.cell_id, answers.trajectory_id
),

cells as (
    select
        {{ cell_scope('cells') }},
        cells.cell_id,
        count(*) as n_runs,
        {{ total('runs.n_answers') }} as n_answers,
        {{ total('runs.n_unparsed') }} as n_unparsed,
        -- A run's answers tend to fail together, and so many count as one in the test.
        greatest(sum(pow(runs.n_unparsed, 2)) / nullif(sum(runs.n_unparsed), 0), 1) as n_together
    from runs
    inner join {{ ref('int_cells') }} as cells on runs.cell_id = cells.cell_id
    group by all
),

-- A failed call can leave no answer, and the ledger would blame the talk.
endings as (
    select
        cell_id,
        count(*) as n_debates,
        count(*) filter (
            where has_initial_majority and not has_final_majority and not final_tie
        ) as n_fallen_silent
    from {{ ref('int_debates') }}
    where is_chosen
    group by cell_id
),

rivals as (
    select
        unnest([x_cell_id, y_cell_id]) as cell_id,
        unnest([y_cell_id, x_cell_id]) as rival_id,
        unnest([y_name, x_name]) as rival_name
    from {{ ref('int_shared_problems') }}
    where x_cell_id in (select cells.cell_id from cells)
),

-- Each cell is held against the one compared with it that has the fewest, which costs a correction.
compared as (
    select
        cells.*,
        endings.n_debates,
        endings.n_fallen_silent,
        rivals.rival_name,
        least(cells.n_together, best.n_answers / best.n_runs) as n_rival_together,
        best.n_answers as n_rival_answers,
        best.n_unparsed as n_rival_unparsed,
        count(best.cell_id) over (partition by cells.cell_id) as n_rivals
    from cells
    left join endings on cells.cell_id = endings.cell_id
    left join rivals on cells.cell_id = rivals.cell_id
    left join cells as best on rivals.rival_id = best.cell_id
    qualify
        row_number() over (
            partition by cells.cell_id
            order by best.n_unparsed / best.n_answers nulls last, best.cell_id
        ) = 1
),

judged as (
    select
        *,
        coalesce(n_fallen_silent >= greatest(5, n_debates / 10), false) as falls_silent,
        coalesce(
            n_unparsed / n_answers - n_rival_unparsed / n_rival_answers
            >= {{ setting('attrition_gap_share') }}
            and n_rivals * {{ function('fisher_p') }}(
                {% for n in ['n', 'n_rival'] %}
                    cast({{ n }}_unparsed / {{ n }}_together as bigint),
                    cast(({{ n }}_answers - {{ n }}_unparsed) / {{ n }}_together as bigint)
                    {{ ',' if not loop.last }}
                {% endfor %}
            ) < {{ setting('audit_alpha') }},
            false
        ) as is_one_sided
    from compared
)

{{ check(
    'judged', about='cell',
    warn='is_one_sided or falls_silent or 2 * n_unparsed > n_answers',
    severity=severity('n_unparsed / n_answers', 'n_answers'),
    summary=[
        ('not is_one_sided', "{n_unparsed of n_answers} answers could not be parsed."),
        ('is_one_sided', "{n_unparsed of n_answers} answers could not be parsed, against
            {n_rival_unparsed of n_rival_answers} in {rival_name}."),
        ('falls_silent', "{n_fallen_silent of n_debates} debates began with an answer and ended with
            none, which the ledger counts as wrong."),
    ],
    detail=[('warns', "They do not vote, so the accuracy mixes their wording with being wrong.")],
    advice="Read the replies of `agent_answers` whose `answer` is null, and correct how answers are
        parsed.",
) }}
