{# The last statement of a check: one finding for each row of the relation `rows`.

   about     `cell`, `pair`, `benchmark`, `collection`, `study`, or the columns of another scope.
   warn      The rule. True warns, false is `ok`, and null means that the logs lack the input.
   status    In place of `warn`, for a check that can also be `fail` or `not_checkable`.
   summary   The facts in a sentence, as `message` takes it. It may also be a list of sentences, in
             which a pair (condition, sentence) is said only if it holds. `warns` is a condition.
   detail    More facts, and what they put at risk.
   advice    What to do. A sentence with no condition is said of warnings and failures only.
   passed    A clause for the pairs that are `ok`, which are then counted in one finding, unless
             they meet the condition `itemise`.
   severity  A number that puts the gravest finding first.
   cause     The warnings of a benchmark that agree in this become one finding.
   touches   The pairs of cell ids that it bears on, where the scope does not say.
   needs     What the logs must hold. A check without it is silent on logs that it does not suit.
   where     Which rows get a finding at all.
   name      For a model that holds several checks. #}
{% macro check(
    rows, about, summary=none, warn='true', status=none, detail=none, advice=none,
    passed=none, itemise='false', severity=none, cause=none, touches=none, needs=none, name=none,
    where=none
) -%}
    {%- if needs %}{{ config(meta={'needs': needs.split() | join(' ')}) }}{% endif -%}
    {%- set parts = finding_scope() -%}
    {%- set scopes = {
        'study': [], 'collection': parts[:1], 'benchmark': parts[1:2], 'cell': parts[:4],
        'pair': parts,
    } -%}
    {%- set wording = [summary, detail, advice] | string -%}
    select
        {% if '{x_name}' in wording or ':side}' in wording %}x_name, y_name,{% endif %}
        {% for part in (scopes[about] if about is string else about) %}{{ part }}, {% endfor %}
        {% if name %}'{{ name }}' as check_name,{% endif %}
        {% if severity %}cast({{ severity }} as double) as severity,{% endif %}
        {% if cause %}cast({{ cause }} as string) as cause,{% endif %}
        {% if touches %}cast({{ touches }} as string[][]) as touched_pairs,{% endif %}
        {% if summary %}case when is_worded then {{ sentences(summary) }} end as summary,{% endif %}
        {% if detail %}case when is_worded then {{ sentences(detail) }} end as detail,{% endif %}
        {% if advice %}{{ sentences(advice, 'warns') }} as advice,{% endif %}
        {% if passed %}case when is_counted then {{ sentences(passed) }} end as passed,{% endif %}
        finding_status as status
    from (
        select
            *,
            finding_status in ('warn', 'fail') as warns,
            finding_status = 'ok' and ({{ itemise if passed else 'true' }}) is not true as is_counted,
            finding_status != 'not_logged' and not is_counted as is_worded
        from (
            select
                *,
                {% if status %}{{ status }}{% else %}
                    case {{ warn }} when true then 'warn' when false then 'ok' else 'not_logged' end
                {% endif %} as finding_status
            from {{ rows }}
            {% if where %}where {{ where }}{% endif %}
        )
    ) as judged
{%- endmacro %}

{# The sentences that hold, as one text. Null if none does. Not `nullif(concat_ws(...), '')`, of
   which DuckDB would plan every sentence twice. #}
{% macro sentences(parts, by_default=none) -%}
    {%- set parts = [parts] if parts is string else parts -%}
    {{ 'list_aggregate([' if parts | length > 1 else '(' }}
    {%- for part in parts -%}
        {%- set condition, text = (by_default, part) if part is string else part -%}
        {% if condition %}case when {{ condition }} then {{ message(text) }} end
        {%- else %}{{ message(text) }}{% endif %}{{ ', ' if not loop.last }}
    {%- endfor -%}
    {{ "], 'string_agg', ' ')" if parts | length > 1 else ')' }}
{%- endmacro %}

{% macro finding_scope() -%}
    {{ return([
        'collection', 'benchmark_id', 'actor_model', 'arm', 'vs_collection', 'vs_arm',
        'vs_actor_model',
    ]) }}
{%- endmacro %}

{# A logged value, to be shown in a finding. Findings are shared where the logs are not, so prose is
   given by its digest. #}
{% macro quoted(value, mark='`') -%}
    case
        when regexp_matches({{ value }}, '{{ var("prose_pattern") }}')
            then '[text ' || left(md5({{ value }}), 12) || ']'
        else '{{ mark }}' || left({{ value }}, 60) || '{{ mark }}'
    end
{%- endmacro %}

{# Ranks the findings of a check by a share, shrunk so that 1 of 3 does not outrank 30 of 100. #}
{% macro severity(share, n) -%}
    ({{ share }}) * {{ n }} / ({{ n }} + 20)
{%- endmacro %}
