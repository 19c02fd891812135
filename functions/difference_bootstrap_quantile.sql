-- With net counts s_1 and s_2, the difference is (s_2 * n_1 - s_1 * n_2) / (n_1 * n_2). Bisect on
-- that whole numerator: its cumulative chance is the mean, over s_1, of a cumulative chance of s_2.
-- macros/statistics/bootstrap.sql has the method for the two laws.
{% set cumulative_chance -%}
list_sum([
    chances_1[place]
    * cumulative_2[least(1 + floor((candidate - 1 - (place - 1) * n_2) / n_1), width_2)::bigint]
    for place in generate_series(1, least(1 + floor((candidate - 1) / n_2), width_1)::bigint)
])
{%- endset %}

select
    {{ bootstrap_law_steps('_1') }},
    {{ bootstrap_law_steps('_2') }},
    -- Highest s_1 first, so that the numerator grows along both lists.
    [
        {{ bootstrap_chance('lowest_1 + width_1 - place', '1', '_1') }}
        for place in generate_series(1, width_1)
    ] as chances_1,
    [
        {{ bootstrap_chance('lowest_2', 'place', '_2') }}
        for place in generate_series(1, width_2)
    ] as cumulative_2,
    lowest_2 * n_1 - (lowest_1 + width_1 - 1) * n_2 as lowest,
    (width_2 - 1) * n_1 + (width_1 - 1) * n_2 + 1 as width,
    {{ first_to_reach_level(cumulative_chance, 'width') }} as found,  -- noqa: PRS
    (lowest + found - 1) / (n_1 * n_2) as difference
where
    {{ are_counts(['n_1', 'x_only_1', 'y_only_1', 'n_2', 'x_only_2', 'y_only_2']) }}
    and n_1 > 0 and x_only_1 + y_only_1 <= n_1
    and n_2 > 0 and x_only_2 + y_only_2 <= n_2
    and level between 1e-6 and 1 - 1e-6
