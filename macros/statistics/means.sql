{#
A query for the mean of the column `value` over the problems of each group of `keys`, with its
cluster-robust standard error. `problems` has a row per problem, with a `cluster_id` that is null
where the problem stands alone; without clusters, this is the usual standard error. It is read
several times, so declare a large one `not materialized`. Each of `counts` and `amounts` is a column
to sum as well.

Each sum is scaled by its own largest term, so that no value outside it costs it precision.
`magnitude` is the largest of those scales, and `are_shares` spares the search for them.
#}
{% macro mean_over_problems(problems, keys, value, counts=[], amounts=[], are_shares=false) -%}
    {%- set by = keys | join(', ') -%}
    {%- set summed = [value] + amounts -%}
    with
    {%- if not are_shares %}
    scales as materialized (
        select
            {{ by }}
            {%- for name in summed %}, {{ scale_of(name) }} as {{ name }}_scale{% endfor %}
        from {{ problems }}
        group by {{ by }}
    ),
    {%- endif %}

    scaled as not materialized (
        select
            {% for name in keys + counts %}logged.{{ name }}, {% endfor %}
            {%- for name in summed %}
            {{ 1 if are_shares else 'scales.' ~ name ~ '_scale' }} as {{ name }}_scale,
            logged.{{ name }} / {{ name }}_scale as {{ name }},
            {%- endfor %}
            logged.cluster_id
        from {{ problems }} as logged
        {%- if not are_shares %}
        inner join scales
            on {% for key in keys %}logged.{{ key }} is not distinct from scales.{{ key }}{{ '' if loop.last else ' and ' }}{% endfor %}
        {%- endif %}
    ),

    units as (
        select
            * exclude (cluster_id, {{ value }}),
            1 as unit_size,
            {{ value }} as unit_total
        from scaled
        where cluster_id is null
        union all by name
        select
            {{ by }},
            {% for name in summed %}min({{ name }}_scale) as {{ name }}_scale, {% endfor %}
            {% for name in counts %}{{ total(name) }} as {{ name }}, {% endfor %}
            {% for name in amounts %}{{ fine_sum(name) }} as {{ name }}, {% endfor %}
            count(*) as unit_size,
            {{ fine_sum(value) }} as unit_total
        from scaled
        where cluster_id is not null
        group by {{ by }}, cluster_id
    ),

    unit_sums as (
        select
            {{ by }},
            {% for name in counts %}{{ total(name) }} as {{ name }}, {% endfor %}
            {% for name in amounts %}{{ fine_sum(name) }} * min({{ name }}_scale) as {{ name }}, {% endfor %}
            {{ total('unit_size') }} as n,
            count(*) as n_units,
            min({{ value }}_scale) as scale,
            greatest({% for name in summed %}min({{ name }}_scale){{ '' if loop.last else ', ' }}{% endfor %}) as magnitude,
            {{ settled(fine_sum('unit_total'), 1) }} as scaled_total,
            {{ fine_sum('unit_total * unit_total') }} as squares,
            {{ fine_sum('unit_total * unit_size') }} as crosses,
            cast(sum(unit_size * unit_size) as double) as size_squares
        from units
        group by {{ by }}
    )

    select
        * exclude (scale, scaled_total, squares, crosses, size_squares, spread),
        scaled_total * scale as total,
        total / n as mean,
        spread > 1e-13 * squares as varies,
        sqrt(greatest(spread, 0) * n_units / nullif(n_units - 1, 0)) / n * scale as standard_error,
        pow(n, 2) / size_squares as n_equal_units
    from (
        select
            *,
            -- The sum over units of (unit_total - mean * unit_size) squared, multiplied out.
            squares - 2 * scaled_total / n * crosses + pow(scaled_total / n, 2) * size_squares as spread
        from unit_sums
    ) as spreads
{%- endmacro %}


{# A query for every column of `relation`, with the 97.5% point of t for its `n_units` as `critical`.
   Finding that point is slow, so it is done once for each number of units. #}
{% macro with_critical_t(relation) -%}
    select *
    from {{ relation }}
    left join (
        select
            n_units,
            {{ function('student_t_critical') }}(n_units - 1) as critical
        from (select distinct n_units from {{ relation }}) as unit_counts
    ) as criticals using (n_units)
{%- endmacro %}


{#
One end of the 95% interval of a `mean`. Values that never vary would give a t interval of no width.
But a share of up to 1 - 0.025^(1/n) of all units could differ unseen (Clopper and Pearson), each as
far as `extreme`. Without a known extreme there is then no interval.
#}
{% macro t_interval_end(sign, extreme) -%}
    case
        when varies then mean {{ sign }} critical * standard_error
        when n_units > 1 then mean + (1 - pow(0.025, 1 / n_units)) * ({{ extreme }} - mean)
    end
{%- endmacro %}


{# The p of such a mean against 0: the t-test's `t_p`, or the exact sign test where nothing varies. #}
{% macro t_or_sign_p(t_p) -%}
    case
        when varies then {{ t_p }}
        when n_units > 1 then case when mean = 0 then 1 else pow(0.5, n_units - 1) end
    end
{%- endmacro %}
