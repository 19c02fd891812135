-- noqa: disable=LT02
{#
DebateLedger's answer parser and its two stricter variants. `letters` is the range of the question's
options, such as 'A-J'. The engine's `\b` and `\s` know only ASCII, so both are spelled out.
#}

{% macro letter_after(phrase) -%}
    (?i){{ phrase | replace('_', whitespace_pattern()) }}([A-J])(?:[^\pL\pN_]|$)
{%- endmacro %}

{# The letter that `pattern` captures at its first match (1) or its last (-1). #}
{% macro captured_letter(text, pattern, position=1) -%}
    upper(list_extract(regexp_extract_all({{ text }}, '{{ pattern }}', 1), {{ position }}))
{%- endmacro %}

{# Step 1: "Final Answer: B". #}
{% macro tagged_letter(text, position) -%}
    {{ captured_letter(text, letter_after('final_+answer_*:_*'), position) }}
{%- endmacro %}

{# Step 2: the first of three phrases whose first match names an option. #}
{% macro phrased_letter(text, letters) -%}
    coalesce(
        {% for phrase in [
            'answer_+is_*:?_*', '(?:choose|select|pick)_+(?:option_+)?', 'answer_*:_*'
        ] %}
            {{ if_option(captured_letter(text, letter_after(phrase)), letters) }}
            {{ ',' if not loop.last }}
        {% endfor %}
    )
{%- endmacro %}

{% macro if_option(letter, letters) -%}
    {{ captured_letter(letter, '([' ~ letters ~ '])') }}
{%- endmacro %}

{# Step 3: the lowest line that is a lone letter. `loose` allows spaces among its marks, and
   `last_line` looks no higher than the last line that is not blank. #}
{% macro lone_letter(text, letters, loose=false, last_line=false) -%}
    {% set space = '\\t\\r\\p{Zs}' %}
    {% set inner = space if loose else '' %}
    {{ captured_letter(
        text,
        '(?is)^(?:.*\\n)?[' ~ space ~ ']*[(*' ~ inner ~ ']*([' ~ letters ~ '])[).*' ~ inner ~ ']*'
        ~ (whitespace_pattern() ~ '*$' if last_line else '[' ~ space ~ ']*(?:\\n|$)')
    ) }}
{%- endmacro %}

{# Step 4, the fallback: the last capital that stands alone, the pronoun "I" included. #}
{% macro last_capital(text, letters) -%}
    {{ captured_letter(text, '(?s)^(?:.*[^\\pL\\pN_])?([' ~ letters ~ '])(?:[^\\pL\\pN_]|$)') }}
{%- endmacro %}
