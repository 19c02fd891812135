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
`is_clustered`, and the `width` of its measure's range.
#}
{% macro paired_tests(sums) -%}
    {%- set table = 'x_total - x_higher, x_higher, y_higher, n - x_total - y_higher' -%}
    with chosen as (
        select
            * replace (
                -- A few problems often differ alike, and a plain t-test of passes would then be
                -- certain. So its error is at least the shift that one problem at the far extreme
                -- would cause; or one cluster, where the clusters all agree.
                case
                    when not is_pass then standard_error
                    when n_units > 1
                        then greatest(
                            standard_error,
                            (1 + abs(mean)) / case when varies then n else n_units end
                        )
                end as standard_error
            ),
            case
                when is_pass then case when is_clustered then 'clustered' else 'mcnemar' end
                when varies then 'paired_t'
                else 'sign'
            end as method
        from {{ sums }}
    ),

    with_t as (
        select
            *,
            case
                when method in ('clustered', 'paired_t')
                    then {{ function('student_t_p') }}(mean / standard_error, n_units - 1)
            end as t_p
        from ({{ with_critical_t('chosen') }}) as with_critical
    )

    select
        *,
        case
            when method = 'mcnemar' then {{ function('newcombe_low') }}({{ table }})
            when not is_pass then {{ t_interval_end('-', '-width') }}
            when n_units > 1 then greatest(mean - critical * standard_error, -1)
        end as interval_low,
        case
            when method = 'mcnemar' then {{ function('newcombe_high') }}({{ table }})
            when not is_pass then {{ t_interval_end('+', 'width') }}
            when n_units > 1 then least(mean + critical * standard_error, 1)
        end as interval_high,
        case
            when method = 'mcnemar' then {{ function('mcnemar_p') }}(x_higher, y_higher)
            when is_pass then t_p
            else {{ t_or_sign_p('t_p') }}
        end as p
    from with_t
{%- endmacro %}
