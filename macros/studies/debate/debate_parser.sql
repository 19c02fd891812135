-- noqa: disable=LT02
{#
The study's answer parser and its two stricter variants. `letters` is the range of the question's
options, such as 'A-J'. The engine's `\b` and `\s` know only ASCII, so both are spelled out.
#}

{% macro debate_letter_after(phrase) -%}
    (?i){{ phrase | replace('_', whitespace_pattern()) }}([A-J])(?:[^\pL\pN_]|$)
{%- endmacro %}

{# The letter that `pattern` captures at its first match (1) or its last (-1). #}
{% macro debate_captured(text, pattern, position=1) -%}
    upper(list_extract(regexp_extract_all({{ text }}, '{{ pattern }}', 1), {{ position }}))
{%- endmacro %}

{# Step 1: "Final Answer: B". #}
{% macro debate_tagged_letter(text, position) -%}
    {{ debate_captured(text, debate_letter_after('final_+answer_*:_*'), position) }}
{%- endmacro %}

{# Step 2: the first of three phrases whose first match names an option. #}
{% macro debate_phrased_letter(text, letters) -%}
    coalesce(
        {% for phrase in [
            'answer_+is_*:?_*', '(?:choose|select|pick)_+(?:option_+)?', 'answer_*:_*'
        ] %}
            {{ debate_if_option(debate_captured(text, debate_letter_after(phrase)), letters) }}
            {{ ',' if not loop.last }}
        {% endfor %}
    )
{%- endmacro %}

{% macro debate_if_option(letter, letters) -%}
    {{ debate_captured(letter, '([' ~ letters ~ '])') }}
{%- endmacro %}

{# Step 3: the lowest line that is a lone letter. `loose` allows spaces among its marks, and
   `last_line` looks no higher than the last line that is not blank. #}
{% macro debate_lone_letter(text, letters, loose=false, last_line=false) -%}
    {% set space = '\\t\\r\\p{Zs}' %}
    {% set inner = space if loose else '' %}
    {{ debate_captured(
        text,
        '(?is)^(?:.*\\n)?[' ~ space ~ ']*[(*' ~ inner ~ ']*([' ~ letters ~ '])[).*' ~ inner ~ ']*'
        ~ (whitespace_pattern() ~ '*$' if last_line else '[' ~ space ~ ']*(?:\\n|$)')
    ) }}
{%- endmacro %}

{# Step 4, the fallback: the last capital that stands alone, the pronoun "I" included. #}
{% macro debate_last_capital(text, letters) -%}
    {{ debate_captured(text, '(?s)^(?:.*[^\\pL\\pN_])?([' ~ letters ~ '])(?:[^\\pL\\pN_]|$)') }}
{%- endmacro %}
