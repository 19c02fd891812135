{# Whether an answer shows a LaTeX command that was written into JSON with one backslash: `\frac`
   parses as a form feed and `rac`, `\times` as a tab and `imes`. #}
{% macro is_mangled_answer(text) -%}
    regexp_matches({{ text }}, '[\x08\x0c][a-z]|\t(?:imes|ext|heta|frac|riangle)|\r(?:ight|floor|ceil)')
{%- endmacro %}

{# The same for long text, in which tabs are common. Two byte searches spare nearly every message
   the regular expression. #}
{% macro is_mangled_text(text) -%}
    case
        when contains({{ text }}, chr(12)) or contains({{ text }}, chr(8))
            then regexp_matches({{ text }}, '[\x08\x0c][a-z]')
        when {{ text }} is not null then false
    end
{%- endmacro %}
