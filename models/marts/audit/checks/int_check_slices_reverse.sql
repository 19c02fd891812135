with slicings as (
    select
        {{ pair_scope('slicings') }},
        names.x_name,
        names.y_name,
        slicings.measure,
        slicings.slice_name,
        slicings.n_slices,
        slicings.delta_over_slices,
        overall.n as n_shared,
        overall.delta as overall_delta,
        case sign(overall.delta)
            when 1 then slicings.n_slices_lower when -1 then slicings.n_slices_higher
        end as n_against,
        -- Around a null, slices fall on either side by chance. So either the overall figure claims
        -- something, or the slices differ beyond doubt among all that were tried.
        2 * n_against > slicings.n_slices
        and least(
            overall.p, slicings.p_slices_differ * count(*) over (partition by slicings.benchmark_id)
        ) < {{ setting('audit_alpha') }} as reverses
    from {{ ref('slice_summary') }} as slicings
    inner join {{ ref('comparisons') }} as overall using (x_cell_id, y_cell_id, measure)
    inner join {{ ref('int_shared_problems') }} as names using (x_cell_id, y_cell_id)
    -- Slices made from one side's result are bound to disagree, as `slice_from_outcome` says.
    anti join {{ ref('int_outcome_slices') }} as made
        on
            slicings.slice_name = made.slice_name
            and list_contains([slicings.x_cell_id, slicings.y_cell_id], made.cell_id)
    where overall.measure_kind != 'effort' and slicings.n_slices > 1
),

steady_pairs as (
    select {{ pair_scope('slicings') }} from slicings
    group by all
    having bool_or(slicings.reverses) is not true
)

{{ check(
    'slicings', about='pair', where='reverses',
    severity=severity('n_against / n_slices', 'n_shared'),
    cause='slice_name',
    summary="On {measure}, {y_name} less {x_name} is {overall_delta:signed} overall, but has the
        other sign in {n_against} of the {n_slices} slices by {slice_name}.",
    detail="With every slice weighing the same, it is {delta_over_slices:signed}.",
    advice="The result depends on the mix of problems: see `slice_comparisons`.",
    needs="slices of the problems, in two arms",
) }}

union all by name

{{ check(
    'steady_pairs', about='pair',
    warn='false',
    passed="no clear difference points the other way in most slices",
) }}
