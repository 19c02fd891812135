{% set counts = [
    'n_runs', 'n_lost', 'n_failed', 'n_showing_failures', 'n_retried', 'n_showing_retries',
    'n_over_budget', 'n_with_merit',
] %}
{% set scores = [
    'final_score', 'score_if_lost_passed', 'merit', 'merit_without_failures',
    'merit_without_retries',
] %}

-- Most cells of a benchmark ran one and the same set of problems. So sets are matched with sets,
-- and a cell is totalled once for each set that it meets, not once for each other cell.
with pairs as (
    select
        listed.x_cell_id,
        listed.y_cell_id,
        x.problem_set as x_set,
        y.problem_set as y_set,
        case
            when x.question_source is null or y.question_source is null then null
            when x.question_source = y.question_source then x.question_source
            -- A logged question and a first message are not the same text.
            when 'logged' not in (x.question_source, y.question_source) then 'opening'
        end as question_source
    from {{ ref('int_compared_pairs') }} as listed
    inner join {{ ref('int_cell_questions') }} as x on listed.x_cell_id = x.cell_id
    inner join {{ ref('int_cell_questions') }} as y on listed.y_cell_id = y.cell_id
),

members as (
    select * from {{ ref('int_problem_sets') }}
),

set_pairs as (
    select distinct
        x_set,
        y_set
    from pairs
),

lone_questions as (
    select
        problem_set,
        question
    from members
    where question is not null
    group by problem_set, question
    having count(*) = 1
),

overlaps_of_sets as (
    select
        set_pairs.x_set,
        set_pairs.y_set,
        count(*) as n_problems,
        count(x.question = y.question) as n_with_questions,
        count(*) filter (where x.question != y.question) as n_changed,
        count(*) filter (where x.question != y.question and moved.question is not null) as n_moved,
        min(case when x.question != y.question then x.problem_uid end) as changed_id,
        max(x.verdict_budget) as x_verdict_budget,
        max(y.verdict_budget) as y_verdict_budget,
        min(x.least_verdict_budget) as x_least_budget,
        min(y.least_verdict_budget) as y_least_budget,
        -- A budget may also change between repeats. One missing repeat must not look like that.
        greatest(
            {{ count_true('x.verdict_budget != y.verdict_budget') }},
            case
                when x_least_budget != y_least_budget
                    then {{ count_true('x.least_verdict_budget != y.least_verdict_budget') }}
            end
        ) as n_unequal_verdict_budgets,
        max(x.call_budget) as x_call_budget,
        max(y.call_budget) as y_call_budget,
        {{ count_true('x.call_budget != y.call_budget') }} as n_unequal_call_budgets
    from set_pairs
    inner join members as x on set_pairs.x_set = x.problem_set
    inner join members as y on set_pairs.y_set = y.problem_set and x.problem_uid = y.problem_uid
    left join lone_questions as moved
        on y.problem_set = moved.problem_set and x.question = moved.question
    group by set_pairs.x_set, set_pairs.y_set
),

meetings as (
    select
        x_cell_id as cell_id,
        y_set as problem_set
    from pairs
    union
    select
        y_cell_id as cell_id,
        x_set as problem_set
    from pairs
),

totals as (
    select
        meetings.cell_id,
        meetings.problem_set,
        {% for name in counts %}
            {{ total('problems.' ~ name) }} as {{ name }},
        {% endfor %}
        {% for name in scores %}
            {{ fine_sum('problems.' ~ name) }} / count(problems.{{ name }}) as {{ name }},
        {% endfor %}
        concat_ws(
            ', ',
            {% for kind in failure_kinds() %}
                nullif(sum(problems.n_{{ kind }}), 0) || ' {{ failure_kinds()[kind] }}',
            {% endfor %}
            null
        ) as failures
    from meetings
    inner join {{ ref('int_cell_problems') }} as problems on meetings.cell_id = problems.cell_id
    inner join members
        on meetings.problem_set = members.problem_set and problems.problem_uid = members.problem_uid
    group by meetings.cell_id, meetings.problem_set
)

select
    pairs.x_cell_id,
    pairs.y_cell_id,
    {{ cell_scope('x_cell') }},
    y_cell.collection as vs_collection,
    y_cell.arm as vs_arm,
    nullif(y_cell.actor_model, x_cell.actor_model) as vs_actor_model,
    {{ name_beside('x_cell', 'y_cell') }} as x_name,
    {{ name_beside('y_cell', 'x_cell') }} as y_name,
    itemised.contrast_order is not null as is_itemised,
    shared.*,
    {% for name in counts + scores + ['failures'] %}
        x.{{ name }} as x_{{ name }},
        y.{{ name }} as y_{{ name }},
    {% endfor %}
    y.final_score - x.final_score as delta,
    x_cell.source_format = y_cell.source_format as has_one_format,
    coalesce(x_cell.lacks_settings or y_cell.lacks_settings, false) as lacks_settings,
    pairs.x_set = pairs.y_set as has_same_problems,
    {{ questions_differ(
        'pairs.question_source', 'shared.n_with_questions', 'shared.n_changed', 'shared.n_moved'
    ) }} as questions_differ
from pairs
inner join overlaps_of_sets as shared on pairs.x_set = shared.x_set and pairs.y_set = shared.y_set
inner join totals as x on pairs.x_cell_id = x.cell_id and pairs.y_set = x.problem_set
inner join totals as y on pairs.y_cell_id = y.cell_id and pairs.x_set = y.problem_set
inner join {{ ref('int_cells') }} as x_cell on pairs.x_cell_id = x_cell.cell_id
inner join {{ ref('int_cells') }} as y_cell on pairs.y_cell_id = y_cell.cell_id
left join {{ ref('int_itemised_contrasts') }} as itemised
    on pairs.x_cell_id = itemised.x_cell_id and pairs.y_cell_id = itemised.y_cell_id
