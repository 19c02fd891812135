{# The shapes in which intake lands a trusted grade and an annotation, whatever their source. #}

{% macro trusted_grade_shape() -%}
    {{ return({
        'score_name': 'string', 'value': 'double', 'logged': 'string', 'field': 'string',
        'origin': 'string',
    }) }}
{%- endmacro %}

{% macro annotation_shape() -%}
    {{ return({
        'name': 'string', 'is_found': 'boolean', 'label': 'string', 'message': 'string',
        'agent': 'string', 'note': 'string', 'by': 'string', 'is_of_run': 'boolean',
        'origin': 'string',
    }) }}
{%- endmacro %}

{# The contract's columns, from a struct of that shape. #}
{% macro annotation_columns(item) -%}
    {% for name in ['name', 'is_found', 'label', 'agent', 'note'] %}{{ item }}.{{ name }}, {% endfor %}
    {{ item }}.message as logged_message,
    {{ item }}."by" as annotator
{%- endmacro %}
