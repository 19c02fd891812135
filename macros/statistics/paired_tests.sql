{#
A query for the mean paired difference of each group of `keys`, ready for `paired_tests`. `problems`
has a row per shared problem, with `cluster_id`, the means `x` and `y`, `n_x_runs` and `n_y_runs`.
For shares of runs, `gain` names a column with their exact difference.
#}
{% macro paired_sums(problems, keys, gain=none) -%}
    with differences as not materialized (
        select
            *,
            {{ gain or settled_difference('x', 'y') }} as difference,
            x as x_total,
            y as y_total,
            cast(difference < 0 as bigint) as x_higher,
            cast(difference > 0 as bigint) as y_higher
        from {{ problems }}
    )

    select * from ({{ mean_over_problems(
        'differences', keys, 'difference',
        counts=['n_x_runs', 'n_y_runs', 'x_higher', 'y_higher'], amounts=['x_total', 'y_total'],
        are_shares=gain is not none
    ) }}) as means
{%- endmacro %}


{#
The one definition of every paired test: a query for the rows of `sums` with `method`,
`interval_low`, `interval_high` and `p`. Beside what `paired_sums` gives, a row has `is_pass`,
`is_clustered` (true with repeats too), and the `width` of its measure's range, which may be null.
`run_deviations` is the two sides' standard deviations between runs of one problem, where known.
#}
{% macro paired_tests(sums, run_deviations=['null', 'null']) -%}
    with chosen as (
        select
            * replace (
                case when n_units > 1 then greatest(
                    standard_error,
                    -- A few problems often differ alike, and a plain t-test of passes would then
                    -- be certain. So its error is at least the shift that one problem at the far
                    -- extreme would cause; or one cluster, where the clusters all agree.
                    case
                        when is_pass and not varies then (1 + abs(mean)) / n_units
                        when is_pass and n_nonzero_units < {{ few_differences() }}
                            then (1 + abs(mean)) / n
                    end,
                    -- The side with far fewer runs often misses a skewed measure's rare values, and
                    -- so looks both different and steady. The other side shows how runs vary.
                    case
                        when n_x_runs > 2 * n_y_runs then {{ run_deviations[0] }}
                        when n_y_runs > 2 * n_x_runs then {{ run_deviations[1] }}
                    end * sqrt(1 / n_x_runs + 1 / n_y_runs)
                ) end as standard_error
            ),
            standard_error as observed_error,
            case
                when is_pass then case when is_clustered then 'clustered' else 'mcnemar' end
                when varies then 'paired_t'
                else 'sign'
            end as method,
            coalesce(width, largest_unit_mean) as farthest,
            -- In under a third of the units, and by less in all than 30 whole disagreements.
            3 * n_nonzero_units < n_units and n_equal_units * (
                n_equal_units * pow(observed_error / farthest, 2) + pow(mean / farthest, 2)
            ) < 30 as seldom_differ
        from {{ sums }}
    ),

    -- A tail is a long sum, and pairs of arms that ran alike have the same.
    tails as (
        select *, {{ function('student_t_p') }}(t, t_degrees) as t_p
        from (
            select distinct mean / standard_error as t, degrees_of_freedom as t_degrees
            from chosen
            where method in ('clustered', 'paired_t')
        ) as statistics
    ),

    with_t as (
        select
            with_critical.*,
            case when method in ('clustered', 'paired_t') then tails.t_p end as t_p
        from ({{ with_critical_t('chosen') }}) as with_critical
        left join tails on mean / standard_error = tails.t and degrees_of_freedom = tails.t_degrees
    )

    select
        *,
        {% for end, sign in [('low', '-'), ('high', '+')] %}
            case
                when method = 'mcnemar' then {{ function('tango_' ~ end) }}(n, x_higher, y_higher)
                when method = 'sign' then {{ t_interval_end(sign, sign ~ 'width') }}
                when n_units > 1 then {{ paired_t_interval_end(sign) }}
            end as interval_{{ end }},
        {% endfor %}
        case
            when method = 'mcnemar' then {{ function('mcnemar_p') }}(x_higher, y_higher)
            when is_pass then t_p
            else {{ t_or_sign_p('t_p') }}
        end as p
    from with_t
{%- endmacro %}


{# With fewer units than this that differ, a test of passes does not trust their spread. #}
{% macro few_differences() -%}
    20
{%- endmacro %}


{#
One end of a paired t interval. Where the sides seldom differ, the few differences seen say little
of those not seen. The end is then at least a score limit, as Wilson's is: its variance is the one
that would hold if problems at the `farthest` difference had moved the mean there. An end on the
near side of a significant difference stays, so that the interval agrees with p.
#}
{% macro paired_t_interval_end(sign) -%}
    {%- set outward = '(' ~ sign ~ 'mean)' -%}
    {%- set room = '(farthest - ' ~ outward ~ ')' -%}
    {%- set variance = 'n_equal_units * pow(observed_error / ' ~ room ~ ', 2)' -%}
    {%- set weight = 'n_equal_units / pow(' ~ normal_975() ~ ', 2)' -%}
    {{ sign }}least(
        case when is_pass then 1 end,
        {{ outward }} + greatest(
            critical * standard_error,
            case
                when seldom_differ and {{ outward }} + critical * standard_error >= 0
                    then {{ room }} / (2 + 2 * {{ weight }}) * (
                        1 - {{ variance }}
                        + sqrt(pow(1 + {{ variance }}, 2) + 4 * {{ weight }} * {{ variance }})
                    )
            end
        )
    )
{%- endmacro %}


{#
The problems that give 80% power for an `effect`, with the test of a row of `int_paired_tests`.
`variance` is that of one problem's difference. Both are on the scale of the measure's range.

McNemar's test has Connor's size (Biometrics 43:207, 1987), with a continuity correction because the
test is exact. The t-test has Guenther's (The American Statistician 35:243, 1981), whose last term
counts clusters. An effect needs its own share of disagreements, however few were seen.
#}
{% macro problems_needed(test, effect, variance) -%}
    {%- set z, z_power = normal_975(), 0.841621 -%}
    {%- set discordance = 'greatest(' ~ variance ~ ', ' ~ effect ~ ')' -%}
    {%- set spread -%}
        ({{ z }} * sqrt({{ discordance }}) + {{ z_power }} * sqrt({{ discordance }} - pow({{ effect }}, 2)))
    {%- endset -%}
    ceil(case
        when {{ effect }} <= 0 or {{ effect }} > 1 then null
        when {{ test }}.method = 'mcnemar'
            then pow(({{ spread }} + sqrt(pow({{ spread }}, 2) + 4 * {{ effect }})) / (2 * {{ effect }}), 2)
        when {{ test }}.n_units > 1 then greatest(
            pow(({{ z }} + {{ z_power }}) / {{ effect }}, 2) * greatest(
                {{ variance }},
                case
                    when {{ test }}.seldom_differ or not {{ test }}.varies
                        then {{ effect }} * (1 - {{ effect }})
                end
            ) + pow({{ z }}, 2) / 2 * {{ test }}.n / ({{ test }}.degrees_of_freedom + 1),
            -- Enough to get past the least error of a test of passes, one way or the other.
            case when {{ test }}.method = 'clustered' then least(
                ({{ z }} + {{ z_power }}) * (1 + {{ effect }}) / {{ effect }},
                {{ few_differences() }} * {{ test }}.n / nullif({{ test }}.n_nonzero_units, 0)
            ) end
        )
    end)
{%- endmacro %}
