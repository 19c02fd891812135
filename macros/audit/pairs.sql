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

{# Whether such runs fall on one side: by the test in the column `p`, or by a wide gap. The
   columns `do_cells_differ` and `n_pairs` are those of `int_benchmark_losses`. #}
{% macro falls_on_one_side(count) -%}
    -- Whole cells may lose alike, though a pair does not on the problems that it shares.
    (do_cells_differ or (not has_same_problems and p * n_pairs < {{ setting('audit_alpha') }}))
    and (
        p < {{ setting('audit_alpha') }}
        or (
            abs({{ gap_between_sides(count) }}) >= {{ setting('attrition_gap_share') }}
            and abs(y_{{ count }} - x_{{ count }}) >= {{ setting('attrition_gap_runs', 'bigint') }}
            -- Where both sides lose runs, chance alone often makes a gap of the least size.
            and abs({{ gap_between_sides(count) }}) + 1e-9 >= least(
                2 * least(x_{{ count }} / x_n_runs, y_{{ count }} / y_n_runs),
                4 * {{ setting('attrition_gap_share') }}
            )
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

{# Over fewer problems than this, short replies may be the same on all of them by chance. #}
{% macro min_copied_problems() -%}
    5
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

{# Every pair, with whether the runs that `int_pair_failures` lists under `cause` fall on one side.
   `shown` names the count of runs whose logs would show it. #}
{% macro pairs_affected_by(cause, shown) -%}
    (
        select
            {{ pair_scope('pairs') }},
            case
                when found.is_one_sided then true
                when least(pairs.x_{{ shown }}, pairs.y_{{ shown }}) > 0 then false
            end as is_affected,
            found.* exclude ({{ finding_scope() | join(', ') }})
        from {{ ref('int_shared_problems') }} as pairs
        left join (
            select
                *,
                case
                    when delta_as_scored is null then null
                    when measure = 'pass'
                        then {{ message("As scored, {y_name} less {x_name} is
                            {delta_as_scored:points} points; without them it could be anything from
                            {delta_worst_case:points} (worst case) to {delta_best_case:points} (best
                            case).") }}
                    else {{ message("As scored, {y_name} less {x_name} is {delta_as_scored:signed}
                        in {measure}; without them it could be anything from
                        {delta_worst_case:signed} (worst case) to {delta_best_case:signed} (best
                        case).") }}
                end as bounds
            from {{ ref('int_pair_failures') }}
            where cause = '{{ cause }}' and is_one_sided
        ) as found using (x_cell_id, y_cell_id)
    )
{%- endmacro %}
