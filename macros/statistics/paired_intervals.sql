{#
Steps that end in `margin`: how far below the observed difference, `gained` less `lost`, the lower
limit of Newcombe's paired interval lies (Statistics in Medicine 17:2635, 1998, method 10). It
combines the Wilson margins of the two rates, allowing for their correlation. Swapping the two
arguments gives the margin above.
#}
{% macro newcombe_steps(gained, lost) -%}
    both_right + x_only + y_only + both_wrong as n,
    both_right + {{ gained }} as right_after,
    both_wrong + {{ gained }} as wrong_before,
    right_after / n - {{ wilson_lower_limit('right_after', 'n') }} as after_margin,
    wrong_before / n - {{ wilson_lower_limit('wrong_before', 'n') }} as before_margin,
    both_right * both_wrong - {{ gained }} * {{ lost }} as association,
    {#- Only a positive association gets the continuity correction. An empty row or column of
        the table has no association, so nothing is divided by 0. #}
    case
        when association between 0 and n / 2 then 0
        else
            (association - case when association > 0 then n / 2 else 0 end)
            / sqrt(right_after * (n - right_after) * wrong_before * (n - wrong_before))
    end as correlation,
    sqrt(
        pow(after_margin - before_margin, 2) + 2 * (1 - correlation) * after_margin * before_margin
    ) as margin
{%- endmacro %}


{#
Steps that end in `lowest`: the lower limit of Tango's score interval (Statistics in Medicine
17:891, 1998) for the share `gained` less the share `lost`. It is the least difference that the
score test does not reject, found by halving. Swapping the arguments gives minus the upper limit.
#}
{% macro tango_steps(gained, lost) -%}
    {%- set tried = '(below + stride)' -%}
    {%- set slope = '(' ~ gained ~ ' + ' ~ lost ~ ' - (2 * n - ' ~ gained ~ ' + ' ~ lost ~ ') * ' ~ tried ~ ')' -%}
    list_reduce(  -- noqa: PRS
        [(1 + ({{ gained }} - {{ lost }}) / n) / pow(2, halving) for halving in generate_series(1, 44)],
        lambda below, stride: case
            when {{ gained }} - {{ lost }} - n * {{ tried }} > {{ normal_975() }} * sqrt(greatest(
                n * {{ tried }} * (1 - {{ tried }}) + ({{ slope }} + sqrt(greatest(
                    pow({{ slope }}, 2) + 8 * n * {{ lost }} * {{ tried }} * (1 - {{ tried }}), 0
                ))) / 2,
                0
            )) then {{ tried }}
            else below
        end,
        -1::double
    ) as lowest
{%- endmacro %}
