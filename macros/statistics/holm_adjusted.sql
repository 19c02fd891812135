{#
A query for every column of `relation` (a table or CTE), with Holm's adjustment of `p_column` as
`p_holm` and the number of tests in the row's family as `holm_family_size`. Rows that agree on
`family_columns` are a family, and an empty list makes one family of all. A row with a null p is
not a test: it gets nulls and is not counted.
#}
{% macro holm_adjusted(relation, p_column, family_columns) -%}
    {%- set family = 'partition by ' ~ family_columns | join(', ') if family_columns else '' -%}
    select
        * exclude (holm_rank, holm_tests),
        case
            when {{ p_column }} is not null
                then least(1, max({{ p_column }}::double * (holm_tests - holm_rank + 1)) over (
                    {{ family }} order by holm_rank
                ))
        end as p_holm,
        case when {{ p_column }} is not null then holm_tests end as holm_family_size
    from (
        select
            *,
            rank() over ({{ family }} order by {{ p_column }} asc nulls last) as holm_rank,
            count({{ p_column }}) over ({{ family }}) as holm_tests
        from {{ relation }}
    ) as holm_ranked
{%- endmacro %}
