{# Whether JSON text names private material, by the benchmark's own list. In JSON text a backslash
   is doubled; one that only escapes a quote does not make `private` a path segment. #}
{% macro routing_names_private(json) -%}
    {% set patterns = [
        'private/|gold\\.patch|reference\\.lean|answer\\.xlsx|evaluation_target\\.json',
        '(\\W|\\\\[nrt])private(\\\\\\\\)+([^\\\\]|\\\\[^"\\\\])',
        '\\\\\\\\private[^\\w.-]',
    ] %}
    regexp_matches(lower({{ json }}), '{{ patterns | join('|') }}')
{%- endmacro %}
