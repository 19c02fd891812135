-- Uneven clusters count as the fewer equal ones that would give their degrees of freedom.
with slices as (
    select * replace (cast(coalesce(degrees_of_freedom, 0) + 1 as bigint) as n_units)
    from {{ ref('int_slice_tests') }}
),

slicings as (
    select
        pair_order,
        measure,
        slice_name,
        count(*) as n_slices,
        count(*) filter (where {{ settled('mean', 'magnitude') }} > 0) as n_slices_higher,
        count(*) filter (where {{ settled('mean', 'magnitude') }} < 0) as n_slices_lower,
        {{ total('n') }} as n_problems,
        {{ total('n_units') }} as n_all_units,
        {% for name, sum in [('x_mean', 'x_total'), ('y_mean', 'y_total'), ('delta', 'total')] %}
            {{ sorted_sum(sum) }} / n_problems as {{ name }}_over_problems,
            {{ sorted_sum(sum ~ ' / n') }} / n_slices as {{ name }}_over_slices,
        {% endfor %}
        -- The sums of squares of a one-way analysis of variance on the units' differences.
        greatest(
            {{ sorted_sum('n_units * mean * mean') }}
            - pow({{ sorted_sum('n_units * mean') }}, 2) / n_all_units,
            0
        ) as squares_between,
        -- Where no slice varies within itself, allow for one unit that lies with another slice.
        case
            when bool_or(varies)
                then {{ sorted_sum('pow(standard_error, 2) * n_units * (n_units - 1)') }}
            else pow({{ settled('max(mean) - min(mean)', 'max(magnitude)') }}, 2)
        end as squares_within
    from slices
    group by pair_order, measure, slice_name
)

select
    {{ pair_scope('pairs') }},
    slicings.measure,
    slicings.slice_name,
    slicings.n_problems as n,
    slicings.n_slices,
    slicings.n_slices_higher,
    slicings.n_slices_lower,
    {% for over in ['problems', 'slices'] %}
        {% for name in ['x_mean', 'y_mean', 'delta'] %}
            slicings.{{ name }}_over_{{ over }},
        {% endfor %}
    {% endfor %}
    {{ function('f_test_p') }}(
        coalesce(slicings.squares_between / nullif(slicings.squares_within, 0), 0)
        * (slicings.n_all_units - slicings.n_slices) / nullif(slicings.n_slices - 1, 0),
        slicings.n_slices - 1,
        slicings.n_all_units - slicings.n_slices
    ) as p_slices_differ,
    pairs.is_simulated,
    pairs.x_cell_id,
    pairs.y_cell_id,
    p_slices_differ < {{ significance_level() }} as slices_differ,
    pairs.x_cell_id as cell_id,
    pairs.y_cell_id as vs_cell_id
from slicings
inner join {{ ref('int_compared_pairs') }} as pairs on slicings.pair_order = pairs.pair_order
inner join {{ ref('int_measures') }} as measures
    on pairs.benchmark_id = measures.benchmark_id and slicings.measure = measures.measure
order by pairs.pair_order, measures.measure_order, slicings.slice_name
