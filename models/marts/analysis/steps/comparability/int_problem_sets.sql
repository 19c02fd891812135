{{ config(materialized='ephemeral') }}

with examples as (
    select
        problem_set,
        min(cell_id) as cell_id
    from {{ ref('int_cell_questions') }}
    group by problem_set
)

select
    examples.problem_set,
    problems.problem_uid,
    problems.question,
    problems.verdict_budget,
    problems.least_verdict_budget,
    problems.call_budget
from examples
inner join {{ ref('int_cell_problems') }} as problems on examples.cell_id = problems.cell_id
