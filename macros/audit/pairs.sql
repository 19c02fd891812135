{# What tells `cell` from `other` in a message: its collection, actor and arm, where they differ. #}
{% macro name_beside(cell, other) -%}
    concat_ws(
        ' / ',
        case when {{ cell }}.is_in_several_collections
            then nullif({{ cell }}.collection, {{ other }}.collection)
        end,
        nullif({{ cell }}.actor_model, {{ other }}.actor_model),
        nullif({{ cell }}.arm, {{ other }}.arm)
    )
{%- endmacro %}

{# Fisher's p for `x_<count>` of `x_n_runs` against `y_<count>` of `y_n_runs`. #}
{% macro sides_differ_p(count) -%}
    {{ function('fisher_p') }}(
        x_{{ count }}, x_n_runs - x_{{ count }}, y_{{ count }}, y_n_runs - y_{{ count }}
    )
{%- endmacro %}

{# The share of Y's runs less that of X's. #}
{% macro gap_between_sides(count) -%}
    ({{ ratio('y_' ~ count, 'y_n_runs') }} - {{ ratio('x_' ~ count, 'x_n_runs') }})
{%- endmacro %}

{# Whether such runs fall on one side: by the test in the column `p`, or by a wide gap. #}
{% macro falls_on_one_side(count) -%}
    (
        p < {{ setting('audit_alpha') }}
        or (
            abs({{ gap_between_sides(count) }}) >= {{ setting('attrition_gap_share') }}
            and abs(y_{{ count }} - x_{{ count }}) >= {{ setting('attrition_gap_runs', 'bigint') }}
        )
    )
{%- endmacro %}

{# The ways in which a run can be scored without its answer being at fault, with their names. #}
{% macro failure_kinds() -%}
    {{ return({
        'error': 'ended in an error',
        'cut_off': 'cut off at max_tokens',
        'limit': 'stopped by a limit',
        'empty_answer': 'with an empty answer',
        'judge_failed': 'on which the judge failed',
        'sentinel_score': 'with a negative or out-of-range sentinel score',
    }) }}
{%- endmacro %}

{# Replies of fewer characters than this, such as a bare answer, are often the same by chance. #}
{% macro min_copied_chars() -%}
    200
{%- endmacro %}

{# Whether ids name different questions, from the ids compared, those whose text changed, and those
   whose text turns up under another id. Null where a change may be only one of wording: a `prompt`
   can be wrapped anew by every arm, and the `opening` of a dialogue by a simulated user. #}
{% macro questions_differ(source, n_compared, n_changed, n_moved) -%}
    case
        when {{ source }} is null or {{ n_compared }} = 0 then null
        when {{ n_changed }} = 0 then false
        when {{ source }} = 'logged' or 2 * {{ n_moved }} >= {{ n_compared }} then true
        when {{ source }} = 'prompt' and 2 * {{ n_changed }} <= {{ n_compared }} then true
    end
{%- endmacro %}

{# Ranks the findings of a check by a share, shrunk so that 1 of 3 does not outrank 30 of 100. #}
{% macro severity(share, n) -%}
    ({{ share }}) * {{ n }} / ({{ n }} + 20)
{%- endmacro %}

{# The bounds of a row of `int_pair_failures`, in words. Null if it has none. #}
{% macro bounds_sentence(alias) -%}
    case
        when {{ alias }}.delta_as_scored is null then null
        when {{ alias }}.measure = 'pass'
            then {{ message("As scored, {y_name} less {x_name} is {delta_as_scored:points} points;
                without them it could be anything from {delta_worst_case:points} (worst case) to
                {delta_best_case:points} (best case).") }}
        else {{ message("As scored, {y_name} less {x_name} is {delta_as_scored:signed} in {measure};
            without them it could be anything from {delta_worst_case:signed} (worst case) to
            {delta_best_case:signed} (best case).") }}
    end
{%- endmacro %}

{# A whole check: whether the runs that `int_pair_failures` lists under `cause` fall on one side.
   `shown` names the count of runs whose logs would show it, and the rest is its wording. #}
{% macro one_sided_check(check_name, cause, shown, account, advice, all_clear) -%}
    select
        {{ pair_scope('pairs') }},
        '{{ check_name }}' as check_name,
        case
            when affected.is_one_sided then 'warn'
            when least(pairs.x_{{ shown }}, pairs.y_{{ shown }}) > 0 then 'clear'
            else 'not_logged'
        end as status,
        affected.severity,
        coalesce(affected.message, '{{ all_clear }}') as message
    from {{ ref('int_shared_problems') }} as pairs
    left join (
        select
            x_cell_id,
            y_cell_id,
            is_one_sided,
            {{ severity('abs(gap)', 'n_problems') }} as severity,
            concat_ws(
                ' ', {{ message(account) }}, {{ bounds_sentence('found') }}, {{ message(advice) }}
            ) as message
        from {{ ref('int_pair_failures') }} as found
        where cause = '{{ cause }}' and is_one_sided
    ) as affected
        on pairs.x_cell_id = affected.x_cell_id and pairs.y_cell_id = affected.y_cell_id
{%- endmacro %}
