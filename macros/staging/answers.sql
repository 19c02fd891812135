{# The form in which answers are compared: no whitespace, no `$` at the ends, null if empty. #}
{% macro normalize_answer(text) -%}
    nullif(trim({{ without_whitespace(text) }}, '$'), '')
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

{# The inside of the last box that is opened. Null if there is none, or it never closes. #}
{% macro inside_last_box(text) -%}
    regexp_extract_all(
        string_split_regex({{ text }}, '{{ box_opener_pattern() }}')[2:][-1],
        '^({{ balanced_pattern(10) }})\}', 1
    )[1]
{%- endmacro %}

{# The answer that a reply states, as the parser of that name reads it. Null if it finds none. #}
{% macro parsed_answer(text, parser) -%}
    case {{ parser }}
        when 'number'
            then regexp_extract_all(
                replace(replace(coalesce({{ inside_last_box(text) }}, {{ text }}), ',', ''), '−', '-'),
                '-?\d+(?:\.\d+)?'
            )[-1]
        when 'boxed'
            then coalesce(
                {{ inside_last_box(text) }},
                regexp_extract_all(
                    {{ text }}, '{{ box_opener_pattern() }}({{ balanced_pattern(10) }})\}', 1
                )[-1]
            )
        when 'letter'
            then coalesce(
                {{ tagged_letter(text, 1) }},
                {{ phrased_letter(text, 'A-J') }},
                {{ lone_letter(text, 'A-J') }},
                -- Or the option's own words would decide, as in "The answer is (B) Vitamin C".
                {{ captured_letter(text, '(?i:answer)(?: is|\\**:)[\\s:*]*\\(([A-J])\\)', -1) }},
                -- The options are not known here, so the pronoun must not pass for one.
                {{ last_capital("regexp_replace(" ~ text ~ ", '\\bI([''’]| [a-z])', '', 'g')", 'A-J') }}
            )
    end
{%- endmacro %}

{# Whether a reply's last number only points at something, as in "Step 2 is wrong", "all 3 steps" or
   the last item of a numbered list. #}
{% macro ends_on_reference(text) -%}
    {%- set thing = '(step|line|part|point|equation|round|agent|solution|attempt)s?' -%}
    not regexp_matches({{ text }}, '{{ box_opener_pattern() }}')
    and regexp_matches(
        {{ text }}, '(?i)(\b{{ thing }}[ #(]*\d+|\d {{ thing }}\b|(^|\n|\b1[.)] .* ) *\d+[.)] +\pL)\D*$'
    )
{%- endmacro %}

{% macro number_pattern() -%}
    ^[-+]?((\d{1,3}(,\d{3})+|\d+)(\.\d*)?|\.\d+)$
{%- endmacro %}

{# Equal for two answers that differ only in case, white space or the spelling of a number or of yes
   and no. It works on the digits, so no long number is rounded. #}
{% macro answer_key(text) -%}
    list_transform(
        [replace(lower({{ normalize_answer(text) }}), '−', '-')],
        lambda bare: case
            when regexp_matches(bare, '{{ number_pattern() }}') then {{ plain_number('bare') }}
            when regexp_matches(bare, '^-?\d(\.\d{1,8})?e([-+]?0?\d|\+?1\d)$')
                then {{ plain_number('cast(cast(bare as decimal(38, 18)) as string)') }}
            when bare in ('true', 'false') then if(bare = 'true', 'yes', 'no')
            else bare
        end
    )[1]
{%- endmacro %}

{% macro plain_number(digits) -%}
    regexp_replace(regexp_replace(regexp_replace(regexp_replace(
        translate({{ digits }}, ',+', ''),
        '^(-?)0*', '\10'), '^(-?)0(\d)', '\1\2'), '(\.\d*[1-9])0*$|\.0*$', '\1'), '^-0$', '0')
{%- endmacro %}

{# Aggregates: of an agent's replies in a round, the last that states an answer, else the last. #}
{% macro last_answer_given(order='message_index') -%}
    arg_max(answer, {{ order }}) as answer,
    coalesce(max(message_index) filter (where answer is not null), max(message_index))
        as message_index
{%- endmacro %}

{% macro option_letter_pattern() -%}
    ^\s*\(?([A-Ja-j])[).]?\s*$
{%- endmacro %}

{# A gold answer in the form that the parser gives. Null if the parser could never give it, since
   every answer would then be wrong. A worked solution states its answer in a box, or after `####`. #}
{% macro readable_gold(gold, parser) -%}
    {%- set stated -%}
        coalesce(
            {{ inside_last_box(gold) }},
            nullif(regexp_extract({{ gold }}, '(?:^|\s)#### *(\S.*?)\s*$', 1), ''),
            {{ gold }}
        )
    {%- endset -%}
    case
        when {{ gold }} is null then null
        when {{ parser }} = 'letter'
            then {{ captured_letter(gold, option_letter_pattern()) }}
        when {{ parser }} = 'number'
            then nullif(regexp_extract(
                {{ answer_key(stated) }},
                '{{ number_pattern() }}'
            ), '')
        else {{ stated }}
    end
{%- endmacro %}
