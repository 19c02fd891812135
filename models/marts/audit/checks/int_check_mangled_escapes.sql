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
    where coalesce(in_answer, in_message) is not null
    group by cell_id, trajectory_id
),

counts as (
    select
        cell_id,
        count(runs.cell_id) as n_runs,
        count(*) filter (where runs.in_answer or runs.in_message) as n_mangled,
        count(*) filter (where runs.in_answer) as n_in_answers
    from {{ ref('int_cells') }}
    left join runs using (cell_id)
    group by cell_id
)

{{ check(
    'counts inner join ' ~ ref('int_cells') ~ ' using (cell_id)', about='cell',
    warn='case when n_runs > 0 then n_mangled > 0 end',
    severity=severity(ratio('n_mangled', 'n_runs'), 'n_runs'),
    summary="{n_mangled of n_runs} runs have a control character where a LaTeX command should
        start.",
    detail=[
        ('n_in_answers > 0', "In {n_in_answers:count} it is in a held or submitted answer, which may
            then be graded wrong."),
        ('warns', "One answer can then count as two."),
    ],
    advice="JSON reads `\\frac` with one backslash as a form feed: escape backslashes before
        parsing, and regrade.",
    needs="the text of answers or messages",
) }}
