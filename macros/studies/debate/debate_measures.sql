{# Long rows of (`key`, measure, k, n) from the columns of `relation`. `measures` maps a name to
   its value, or to a numerator and a denominator. `prefix` is a SQL expression. #}
{% macro debate_measures(relation, key, measures, prefix="''") -%}
    {% set names, numerators, denominators = [], [], [] %}
    {% for name, value in measures.items() %}
        {% set _ = names.append("'" ~ name ~ "'") %}
        {% set _ = numerators.append(value if value is string else value[0]) %}
        {% set _ = denominators.append('null' if value is string else value[1]) %}
    {% endfor %}
    select
        {{ key }},
        {{ prefix }} || {{ explode_values(names, 'string') }} as measure,
        {{ explode_values(numerators, 'double') }} as k,
        {{ explode_values(denominators, 'double') }} as n
    from {{ relation }}
{%- endmacro %}

{# Rows of `debate_cohort_replay` as measures, named `<cohort>/<gate>/<column>`. #}
{% macro debate_replay_measures(relation, key) -%}
    {{ debate_measures(relation, key, {
        'n_prevented': 'n_prevented', 'n_lost': 'n_lost', 'net': 'net',
        'utility_w0_5': 'utility_w0_5', 'utility_w1': 'utility_w1', 'utility_w2': 'utility_w2',
        'utility_w4': 'utility_w4', 'utility_w8': 'utility_w8', 'break_even': 'break_even',
    }, "cohort || '/' || gate || '/'") }}
{%- endmacro %}

{# Rows of `debate_fits`, from a relation with `cohort`, `provenance` and `n`. `scope` is a SQL
   expression, and each metric is a column. #}
{% macro debate_fit_rows(relation, scope, metrics) -%}
    select
        cohort,
        provenance,
        {{ scope }} as scope,
        unnest({{ metrics }}) as metric,
        {{ explode_values(metrics, 'double') }} as value,
        n
    from {{ relation }}
{%- endmacro %}

{# Whether a cohort is one of the study's, and not made of other runs. #}
{% macro debate_is_study(cohort) -%}
    (split_part({{ cohort }}, '/', 1) not in ('own', 'simulated'))
{%- endmacro %}
