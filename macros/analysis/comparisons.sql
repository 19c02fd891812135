{# The columns that `comparisons` and `slice_comparisons` take from a row of `paired_tests` and its
   row of `int_measures`. #}
{% macro comparison_columns(test, measure) -%}
    {{ test }}.n,
    {{ test }}.x_total / {{ test }}.n as x_mean,
    {{ test }}.y_total / {{ test }}.n as y_mean,
    {{ test }}.mean as delta,
    {{ test }}.interval_low,
    {{ test }}.interval_high,
    {{ test }}.p,
    {{ test }}.method,
    {{ test }}.n_units,
    {{ test }}.degrees_of_freedom,
    case when {{ measure }}.lower_is_better then {{ test }}.y_higher else {{ test }}.x_higher end
        as x_only,
    case when {{ measure }}.lower_is_better then {{ test }}.x_higher else {{ test }}.y_higher end
        as y_only,
    {{ measure }}.lower_is_better,
    {{ measure }}.smallest_effect
{%- endmacro %}


{# The columns that name two cells, which may differ in any part but the benchmark. #}
{% macro pair_scope(alias) -%}
    {{ contrast_scope(alias) }}, {{ alias }}.vs_actor_model
{%- endmacro %}


{# A mean as a key that sorts the best first, in which means that differ only by rounding tie. #}
{% macro merit(mean, lower_is_better) -%}
    cast(printf('%.11e', {{ mean }}) as double) * case when {{ lower_is_better }} then 1 else -1 end
{%- endmacro %}


{# The measures of what a run spent or wasted. Less is better, and none of them ranks cells. #}
{% macro effort_measures() -%}
    {{ return([
        'cost_usd', 'input_tokens', 'output_tokens', 'wall_time_s', 'actor_calls', 'tool_calls',
        'tool_errors', 'loops',
    ]) }}
{%- endmacro %}


{# A score's name as a measure. One that another measure already has gets a prefix. #}
{% macro score_measure(name) -%}
    case
        when list_contains({{ text_list(['pass'] + effort_measures()) }}, {{ name }})
            then 'score:' || {{ name }}
        else {{ name }}
    end
{%- endmacro %}


{# A query for the rows of `pairs`, with each side's standard deviation between runs of a problem. #}
{% macro with_run_deviations(pairs) -%}
    select
        pairs.*,
        x.deviation as x_deviation,
        y.deviation as y_deviation,
        x.share_left as x_share_left,
        y.share_left as y_share_left
    from {{ pairs }} as pairs
    {%- for side in ['x', 'y'] %}
    left join {{ ref('int_run_deviations') }} as {{ side }}
        on pairs.{{ side }}_cell_id = {{ side }}.cell_id and pairs.measure = {{ side }}.measure
    {%- endfor %}
{%- endmacro %}
