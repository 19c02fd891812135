{# Appends the findings of every shared check in the registry. #}
{% macro union_checks() -%}
    {% if var('checks') is mapping %}
        {% for name in var('checks').values() | sum(start=[]) %}
            {{ union_staged(ref('int_check_' ~ name)) }}
        {% endfor %}
    {% endif %}
{%- endmacro %}

{# Appends what describes each check: the `meta` of a shared check's model, and the seed
   `<name>_checks` of each format and study that has findings. #}
{% macro union_check_lists() -%}
    {% if var('checks') is mapping %}
        {% set owners = (var('formats').items() | list) + (var('studies').items() | list) %}
        {% for name, entities in owners if 'findings' in entities %}
            union all
            select check_name, kind, question, needs, {{ loop.index }}, rowid
            from {{ ref(name ~ '_checks') }}
        {% endfor %}
        {% set names = var('checks').values() | sum(start=[]) %}
        {% for topic, checks in var('checks').items() if execute %}
            {% for name in checks %}
                {% set meta = graph.nodes['model.rolecall.int_check_' ~ name].config.meta %}
                union all
                select
                    '{{ name }}', '{{ topic }}', {{ message(meta['question']) }},
                    nullif({{ message(meta.get('needs', '')) }}, ''), null, {{ names.index(name) }}
            {% endfor %}
        {% endfor %}
    {% endif %}
{%- endmacro %}
