-- A run has more messages than calls, so one of the two measures all the runs of a cell.
with counted_in_calls as (
    select cell_id from {{ ref('trajectories') }}
    group by cell_id
    having count(actor_calls) >= count(nullif(n_role_messages, 0))
),

runs as (
    select
        {{ cell_scope('runs') }},
        if(counted_in_calls.cell_id is null, runs.n_role_messages, runs.actor_calls) as n_steps,
        {{ explode_values(["'input tokens'", "'output tokens'", "'cost'"], 'string') }} as figure,
        {{ explode_values(['runs.input_tokens', 'runs.output_tokens', 'runs.cost_usd'], 'double') }}
            as amount
    from {{ ref('trajectories') }} as runs
    left join counted_in_calls on runs.cell_id = counted_in_calls.cell_id
    where n_steps is not null
),

-- A mean is taken to be too low when its runs are over a tenth shorter than the cell's, and
-- either are its very shortest or differ from the rest by more than chance.
figures as (
    select
        {{ cell_scope('runs') }},
        runs.figure,
        count(*) as n_runs,
        count(runs.amount) as n_known,
        avg(runs.n_steps) filter (where runs.amount is not null) as known_length,
        avg(runs.n_steps) filter (where runs.amount is null) as unknown_length
    from runs
    group by {{ cell_scope('runs') }}, runs.figure
    having
        known_length < 0.9 * avg(runs.n_steps)
        and (
            max(runs.n_steps) filter (where runs.amount is not null)
            < min(runs.n_steps) filter (where runs.amount is null)
            -- In logarithms, or one runaway run would hide it.
            or corr(ln(greatest(runs.n_steps, 1)), cast(runs.amount is null as double))
            * sqrt(n_runs) > {{ normal_975() }}
        )
),

cells as (
    select
        figures.*,
        string_agg(figures.figure, ' and ' order by figures.figure)
            over (partition by {{ cell_scope('figures') }}, figures.n_known) as names
    from figures
    qualify row_number() over (
        partition by {{ cell_scope('figures') }} order by figures.n_known, figures.figure
    ) = 1
)

{{ check(
    'cells', about='cell',
    severity=severity('1 - ' ~ ratio('n_known', 'n_runs'), 'n_runs'),
    summary="Only {n_known of n_runs} runs have their {names}, and they are the shorter ones:
        {known_length:number} steps a run against {unknown_length:number}.",
    detail="So the mean is too low for the cell.",
    advice="Log the usage of every call, or compare the cells by `actor_calls`.",
) }}
