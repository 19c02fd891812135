-- Bisect the exact law of a resample's net count. macros/statistics/bootstrap.sql has the method.
select
    {{ bootstrap_law_steps() }},
    {% call first_to_reach_level('width') -%}
    {{ bootstrap_chance('lowest', 'candidate') }}
    {%- endcall %} as place,
    (lowest + place - 1) / n as delta
where
    {{ are_counts(['n', 'x_only', 'y_only']) }} and n > 0 and x_only + y_only <= n
    and level between 1e-6 and 1 - 1e-6
