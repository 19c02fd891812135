{# All Unicode whitespace. The engine's own `\s` is ASCII only. #}
{% macro whitespace_pattern() -%}
    [\x09-\x0d\x1c-\x1f\x85\p{Z}]
{%- endmacro %}

{# The text from the first `word` on, which it must have. #}
{% macro from_first(text, word) -%}
    substr({{ text }}, strpos({{ text }}, '{{ word }}'))
{%- endmacro %}

{# Plain spaces go first, because a pattern that matches at every word is slow. #}
{% macro without_whitespace(text) -%}
    regexp_replace(replace({{ text }}, ' ', ''), '{{ whitespace_pattern() }}+', '', 'g')
{%- endmacro %}
