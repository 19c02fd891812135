{{ config(meta={
    'question': "Did backslashes survive in answers and messages?",
    'needs': "the text of answers or messages",
}) }}

with texts as (
    select
        cell_id,
        trajectory_id,
        {{ is_mangled_answer('final_answer_held') }} as in_answer,
        cast(null as boolean) as in_message
    from {{ ref('trajectories') }}
    union all
    select
        cell_id,
        trajectory_id,
        {{ is_mangled_answer('candidate_raw') }} as in_answer,
        null as in_message
    from {{ ref('evaluator_calls') }}
    union all
    select
        cell_id,
        trajectory_id,
        null as in_answer,
        has_mangled_escape as in_message
    from {{ ref('messages') }}
),

runs as (
    select
        cell_id,
        bool_or(in_answer) as in_answer,
        bool_or(in_message) as in_message
    from texts
    group by cell_id, trajectory_id
),

counts as (
    select
        cell_id,
        count(coalesce(in_answer, in_message)) as n_runs,
        count(*) filter (where in_answer or in_message) as n_mangled,
        count(*) filter (where in_answer) as n_in_answers
    from runs
    group by cell_id
)

select
    {{ cell_scope('cells') }},
    'mangled_escapes' as check_name,
    case
        when counts.n_mangled > 0 then 'warn' when counts.n_runs > 0 then 'ok' else 'not_logged'
    end as status,
    {{ severity(ratio('counts.n_mangled', 'counts.n_runs'), 'counts.n_runs') }} as severity,
    concat_ws(
        ' ',
        {{ message("{n_mangled of n_runs} runs have a control character where a LaTeX command
            should start.") }},
        case
            when counts.n_in_answers > 0
                then {{ message("In {n_in_answers:count} it is in a held or submitted answer, which
                    may then be graded wrong.") }}
        end,
        case
            when counts.n_mangled > 0
                then {{ message("One answer can then count as two. JSON reads `\\frac` with one
                    backslash as a form feed: escape backslashes before parsing, and regrade.") }}
        end
    ) as message
from {{ ref('int_cells') }} as cells
inner join counts on cells.cell_id = counts.cell_id
