{#
A query for the mean of the column `value` over the problems of each group of `keys`, with its
`standard_error` and `degrees_of_freedom`. `problems` has a row per problem, with a `cluster_id` that
is null where the problem stands alone. It is read several times, so declare a large one
`not materialized`. Each of `counts` and `amounts` is a column to sum as well.

Both allow for uneven clusters, by Bell and McCaffrey's method (Survey Methodology 28:169, 2002).
Without clusters they are those of the t-test, and with equal ones those of the t-test on their means.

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

    -- Units of one size weigh the same in the error.
    sizes as (
        select
            {{ by }},
            unit_size,
            {% for name in summed %}min({{ name }}_scale) as {{ name }}_scale, {% endfor %}
            {% for name in counts %}{{ total(name) }} as {{ name }}, {% endfor %}
            {% for name in amounts %}{{ fine_sum(name) }} as {{ name }}, {% endfor %}
            count(*) as n_of_size,
            count(*) filter (where {{ settled('unit_total', 1) }} != 0) as n_nonzero,
            max(abs(unit_total)) / unit_size as largest,
            {{ fine_sum('unit_total') }} as size_total,
            {{ fine_sum('unit_total * unit_total') }} as squares
        from units
        group by {{ by }}, unit_size
    ),

    weighed as (
        select
            *,
            sum(n_of_size * unit_size) over whole as n_in_all,
            unit_size / n_in_all as share,
            share * {{ fine_sum('size_total', over='whole') }} as expected,
            -- The sum over units of (unit_total - expected) squared, multiplied out.
            squares - 2 * expected * size_total + n_of_size * expected * expected as spread,
            unit_size / nullif(n_in_all - unit_size, 0) as odds
        from sizes
        window whole as (partition by {{ by }})
    ),

    sums as (
        select
            {{ by }},
            {% for name in counts %}{{ total(name) }} as {{ name }}, {% endfor %}
            {% for name in amounts %}{{ fine_sum(name) }} * min({{ name }}_scale) as {{ name }}, {% endfor %}
            {{ total('n_of_size * unit_size') }} as n,
            {{ total('n_of_size') }} as n_units,
            {{ total('n_nonzero') }} as n_nonzero_units,
            min({{ value }}_scale) as scale,
            greatest({% for name in summed %}min({{ name }}_scale){{ '' if loop.last else ', ' }}{% endfor %}) as magnitude,
            max(largest) * scale as largest_unit_mean,
            {{ settled(fine_sum('size_total'), 1) }} * scale as total,
            {{ fine_sum('spread') }} > 1e-13 * {{ fine_sum('squares') }} as varies,
            sqrt({{ fine_sum('greatest(spread, 0) * (1 + odds)') }}) / n * scale as standard_error,
            pow(n, 2) / sum(n_of_size * unit_size * unit_size) as n_equal_units,
            pow({{ fine_sum('n_of_size * share * odds') }}, 2)
            - {{ fine_sum('n_of_size * pow(share * odds, 2)') }} as overlap
        from weighed
        group by {{ by }}
    )

    select
        * exclude (scale, overlap),
        total / n as mean,
        case
            when n_equal_units = n_units then nullif(n_units - 1, 0)
            else 1 / (1 / n_equal_units + overlap)
        end as degrees_of_freedom
    from sums
{%- endmacro %}


{# A query for every column of `relation`, with the 97.5% point of t for its `degrees_of_freedom` as
   `critical`. Finding that point is slow, so it is done once for each value. #}
{% macro with_critical_t(relation) -%}
    select *
    from {{ relation }}
    left join (
        select
            degrees_of_freedom,
            {{ function('student_t_critical') }}(degrees_of_freedom) as critical
        from (select distinct degrees_of_freedom from {{ relation }}) as degrees
    ) as criticals using (degrees_of_freedom)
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
