{# Every check that is a model of its own, as (name, kind, model). A project that installs this one
   as a package names its own in the variable `own_checks`. The linter has no variables. #}
{% macro listed_checks() -%}
    {% set found = [] %}
    {% if var('checks') is mapping %}
        {% for kind, names in var('checks').items() %}
            {% for name in names %}
                {% do found.append((name, kind, 'int_check_' ~ name)) %}
            {% endfor %}
        {% endfor %}
        {% for name in var('own_checks', []) %}
            {% do found.append((name, 'own', name)) %}
        {% endfor %}
    {% endif %}
    {{ return(found) }}
{%- endmacro %}

{# Appends their findings. #}
{% macro union_checks() -%}
    {% for name, _, model_name in listed_checks() %}
        union all by name
        select '{{ name }}' as listed_name, * from {{ ref(model_name) }}
    {% endfor %}
{%- endmacro %}

{# Appends what describes each check: the seed `<name>_checks` of each format and study that has
   findings, and then what dbt knows of each listed model. #}
{% macro union_check_lists() -%}
    {% if var('checks') is mapping %}
        {% set owners = (var('formats').items() | list) + (var('studies').items() | list) %}
        {% for name, entities in owners if 'findings' in entities %}
            union all
            select check_name, kind, question, needs, {{ loop.index }}, rowid
            from {{ ref(name ~ '_checks') }}
        {% endfor %}
        {% set models = {} %}
        {% for node in (graph.nodes.values() if execute else []) if node.resource_type == 'model' %}
            {% do models.update({node.name: node}) %}
        {% endfor %}
        {% for name, kind, model_name in listed_checks() if execute %}
            {% set node = models[model_name] %}
            {% set question = node.description.partition('?')[:2] | join %}
            union all
            select
                '{{ name }}', '{{ kind }}',
                {% for text in [question, node.config.meta.get('needs', '')] %}
                    nullif('{{ text.split() | join(' ') | replace("'", "''") }}', ''),
                {% endfor %}
                null, {{ loop.index }}
        {% endfor %}
    {% endif %}
{%- endmacro %}
