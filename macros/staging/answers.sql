{# The form in which answers are compared: no whitespace, no `$` at the ends, null if empty. #}
{% macro normalize_answer(text) -%}
    nullif(trim(regexp_replace({{ text }}, '{{ whitespace_pattern() }}+', '', 'g'), '$'), '')
{%- endmacro %}

{% macro box_opener_pattern() -%}
    \\boxed{{ whitespace_pattern() }}*\{
{%- endmacro %}

{# Text whose braces balance and nest at most `depth` deep. #}
{% macro balanced_pattern(depth) -%}
    {%- if depth == 0 -%}
        [^{}]*
    {%- else -%}
        (?:[^{}]|\{ {{- balanced_pattern(depth - 1) -}} \})*
    {%- endif -%}
{%- endmacro %}

{# A box must close within this many characters, both of its braces included. #}
{% macro max_box_span() -%}
    4000
{%- endmacro %}
