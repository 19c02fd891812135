{#
Prediction-powered inference with a tuned weight (Angelopoulos, Duchi and Zrnic, 2023), for a cell's
mean and for a pair's difference alike. The estimate is `trusted + weight * gap`: the mean of the
trusted grades, and how far the judge's mean on all problems lies from its mean on the labelled.
A unit's `*_share` is its part in the error of such a mean, so the weight that makes the error least
is a regression of one share on the other.
#}
{% set key = 'x_cell_id, y_cell_id, measure' %}

with problems as (
    select * from {{ ref('int_labelled_problems') }}
),

scales as (
    select
        benchmark_id,
        measure,
        {{ scale_of('greatest(abs(judged), abs(checked), abs(trusted))') }} as scale
    from problems
    group by benchmark_id, measure
),

-- A cell's mean is its difference from nothing, so it has only a Y.
sides as (
    select
        '' as x_cell_id,
        cell_id as y_cell_id,
        1 as side,
        *
    from problems
    {% for own, other, side in [('x', 'y', -1), ('y', 'x', 1)] %}
        union all
        select
            pairs.x_cell_id,
            pairs.y_cell_id,
            {{ side }} as side,
            own.*
        from {{ ref('int_compared_pairs') }} as pairs
        inner join problems as own on pairs.{{ own }}_cell_id = own.cell_id
        inner join problems as other
            on
                pairs.{{ other }}_cell_id = other.cell_id
                and own.problem_uid = other.problem_uid
                and own.measure = other.measure
    {% endfor %}
),

-- Each side of each unit.
parts as (
    select
        {{ key }},
        sides.side,
        sides.unit_id,
        min(scales.scale) as scale,
        count(*) as size,
        count(sides.trusted) as n_labelled,
        {{ fine_sum('if(sides.trusted is null, 0, sides.label_weight)') }} as labelled_size,
        coalesce({{ fine_sum('sides.judged / scales.scale') }}, 0) as judged,
        {% for name in ['checked', 'trusted'] %}
            coalesce({{ fine_sum('sides.label_weight * sides.' ~ name ~ ' / scales.scale') }}, 0)
                as {{ name }},
        {% endfor %}
        sum(sides.n_trusted_runs) as n_trusted_runs
    from sides
    inner join scales using (benchmark_id, measure)
    group by {{ key }}, sides.side, sides.unit_id
),

side_totals as (
    select
        {{ key }},
        side,
        sum(size) as n,
        count(*) as n_all_units,
        sum(n_labelled) as n_trusted,
        nullif({{ fine_sum('labelled_size') }}, 0) as trusted_size,
        count(*) filter (where labelled_size > 0) as n_units,
        pow(trusted_size, 2) / {{ sorted_sum('labelled_size * labelled_size') }} as n_equal_units,
        sum(n_trusted_runs) as n_runs,
        {{ fine_sum('judged') }} / n as judged_mean,
        {{ fine_sum('checked') }} / trusted_size as checked_mean,
        {{ fine_sum('trusted') }} / trusted_size as trusted_mean
    from parts
    group by {{ key }}, side
),

usual as (
    select
        {{ key }},
        avg(trusted_mean) as mean
    from side_totals
    group by {{ key }}
),

units as (
    select
        {{ key }},
        min(parts.scale) as scale,
        sum(side * (parts.judged - parts.size * totals.judged_mean) / totals.n) as judged_share,
        {% for name in ['checked', 'trusted'] %}
            sum(
                side * (parts.{{ name }} - parts.labelled_size * totals.{{ name }}_mean)
                / totals.trusted_size
            ) as {{ name }}_share,
        {% endfor %}
        -- Whether the sides differ here; or, where one has no label, the other from what is usual.
        abs(sum(side * (
            parts.trusted - parts.labelled_size * if(measure = 'pass', round(usual.mean), 0)
        ))) > 1e-12 as differs,
        abs(sum(side * parts.trusted / nullif(parts.labelled_size, 0))) as difference,
        -- A unit pulls the mean towards itself, and this makes up for that, as n / (n - 1) does.
        1 / nullif(1 - max(greatest(
            parts.labelled_size / totals.trusted_size, parts.size / totals.n
        )), 0) as inflation
    from parts
    inner join side_totals as totals using ({{ key }}, side)
    inner join usual using ({{ key }})
    group by {{ key }}, parts.unit_id
),

moments as (
    select
        {{ key }},
        min(scale) as scale,
        count(*) filter (where differs) as n_nonzero_units,
        {% for name, product in {
            'trusted_variance': 'trusted_share * trusted_share',
            'judged_variance': 'judged_share * judged_share',
            'checked_variance': 'checked_share * checked_share',
            'checked_covariance': 'checked_share * trusted_share',
            'gap_variance': 'pow(judged_share - checked_share, 2)',
            'gap_covariance': '(judged_share - checked_share) * trusted_share',
        }.items() %}
            {{ fine_sum('inflation * ' ~ product) }} as {{ name }},
        {% endfor %}
        max(difference) as largest
    from units
    group by {{ key }}
),

totals as (
    select
        {{ key }},
        {% for name in ['n', 'n_all_units', 'n_trusted', 'n_units', 'n_runs'] %}
            cast(min(coalesce({{ name }}, 0)) as bigint) as {{ name }},
        {% endfor %}
        {% for name in ['judged', 'checked', 'trusted'] %}
            case
                when count({{ name }}_mean) = count(*)
                    then {{ settled('sum(side * ' ~ name ~ '_mean)', 1) }}
            end as {{ name }}_mean,
        {% endfor %}
        min(n_equal_units) as n_equal_units
    from side_totals
    group by {{ key }}
),

weighted as (
    select
        *,  -- noqa: RF02
        moments.trusted_variance > 1e-18 as varies,
        case
            when moments.gap_variance > 1e-18
                then least(1, greatest(0, -moments.gap_covariance / moments.gap_variance))
            else 0
        end as weight,
        -- A few labels often miss a judge's rare errors, and the weight is fitted to them too. So
        -- six units' worth of the saving is not counted, which keeps the coverage in simulations.
        -weight * (2 * moments.gap_covariance + weight * moments.gap_variance)
        * greatest(0, 1 - 6 / totals.n_equal_units) as saving
    from totals
    inner join moments using ({{ key }})
)

select
    nullif(x_cell_id, '') as x_cell_id,
    y_cell_id,
    measure,
    n,
    n_all_units,
    n_trusted,
    n_units,
    n_runs,
    n_equal_units,
    n_nonzero_units,
    varies,
    n_units >= {{ setting('min_trusted_units', 'bigint') }} and n_units > 1 as has_enough,
    greatest(0, {{ setting('min_trusted_units', 'bigint') }} - n_units) as n_more_needed,
    case when n_units > 1 then greatest(1, round(n_equal_units) - 1) end as degrees_of_freedom,
    weight,
    {% for name in ['judged_mean', 'checked_mean', 'trusted_mean', 'largest'] %}
        {{ name }} * scale as {{ name }},
    {% endfor %}
    (trusted_mean + weight * (judged_mean - checked_mean)) * scale as estimate,
    {% for name in [
        'trusted_variance', 'judged_variance', 'checked_variance', 'checked_covariance',
        'gap_variance',
    ] %}
        {{ name }} * scale * scale as {{ name }},
    {% endfor %}
    sqrt(greatest(0, trusted_variance - saving)) * scale as standard_error
from weighted
