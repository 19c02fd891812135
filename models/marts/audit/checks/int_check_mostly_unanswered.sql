with counts as (
    select
        cell_id,
        {{ total('n_runs') }} as n_runs,
        {{ total('n_lost') }} as n_lost,
        {{ total('n_empty_answer') }} as n_empty,
        {{ total('n_error + n_cut_off + n_judge_failed') }} as n_broken
    from {{ ref('int_cell_problems') }}
    group by cell_id
),

-- Where another cell fared better, the checks of pairs have said so.
named_elsewhere as (
    select affected_cell_id as cell_id from {{ ref('int_pair_attrition') }}
    where is_one_sided
    union
    select affected_cell_id as cell_id from {{ ref('int_pair_failures') }}
    where is_one_sided and cause = 'failure'
),

cells as (
    select
        {{ cell_scope('cells') }},
        counts.*,
        counts.n_lost + counts.n_empty + counts.n_broken as n_unanswered
    from counts
    inner join {{ ref('int_cells') }} as cells on counts.cell_id = cells.cell_id
    anti join named_elsewhere on counts.cell_id = named_elsewhere.cell_id
)

{{ check(
    'cells', about='cell', where='2 * n_unanswered > n_runs',
    severity=severity('n_unanswered / n_runs', 'n_runs'),
    cause='list_position([n_lost, n_empty, n_broken], greatest(n_lost, n_empty, n_broken))',
    summary=[
        ('n_lost = n_runs', "None of its {n_runs:count} runs was graded."),
        ('n_lost > 0 and n_lost < n_runs', "{n_lost of n_runs} runs were never graded."),
        ('n_empty > 0', "{n_empty of n_runs} runs gave an empty reply."),
        ('n_broken > 0', "{n_broken of n_runs} runs were scored after an error, a cut-off or a
            failed judge."),
    ],
    detail="Its result says more about the set-up than about the model.",
    advice=[
        ('n_lost > 0', "Look up the causes in `attrition_causes`."),
        "Read a few of those runs, remove the cause and rerun.",
    ],
) }}
