{% set figures = {
    'actor_calls': 'calls', 'input_tokens': 'input tokens', 'output_tokens': 'output tokens',
    'cost_usd': 'dollars of cost',
} %}

with contradictions as (
    {% for name, unit in figures.items() %}
        select
            trajectory_id,
            cell_id,
            '{{ unit }}' as unit,
            cast(stated_{{ name }} as double) as stated,
            cast(summed_{{ name }} as double) as summed,
            {{ name }} is null as is_left_null
        from {{ ref('int_run_totals') }}
        where contradicts_{{ name }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

cells as (
    select
        {{ cell_scope('runs') }},
        count(distinct runs.trajectory_id) as n_runs,
        count(distinct contradictions.trajectory_id) as n_contradicted,
        bool_or(contradictions.is_left_null) as has_nulls,
        unnest(max(  -- noqa: AL03
            {
                'gap': abs(contradictions.stated - contradictions.summed)
                / greatest(contradictions.stated, contradictions.summed),
                'problem': runs.problem_uid,
                'unit': contradictions.unit,
                'stated': contradictions.stated,
                'summed': contradictions.summed
            }
        ) filter (where contradictions.unit is not null))
    from {{ ref('trajectories') }} as runs
    left join contradictions on runs.trajectory_id = contradictions.trajectory_id
    where runs.cell_id in (select others.cell_id from contradictions as others)
    group by {{ cell_scope('runs') }}
)

{{ check(
    'cells', about='cell',
    severity=severity('gap * ' ~ ratio('n_contradicted', 'n_runs'), 'n_runs'),
    summary="In {n_contradicted of n_runs} runs, the total that the log states is not what its calls
        add up to. Problem {problem} states {stated:exact} {unit}, and its calls give
        {summed:exact}.",
    detail=[
        "The sum of the calls is used.",
        ('has_nulls', "Where some calls lack the figure, the total is null."),
    ],
    advice="A stated total may leave out sub-agents or count copied context, and calls may be missing
        from a transcript. Read `model_calls` for that run.",
) }}
