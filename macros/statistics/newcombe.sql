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
