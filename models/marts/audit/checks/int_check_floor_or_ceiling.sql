with benchmarks as (
    select
        benchmark_id,
        measure,
        range_low,
        range_high,
        count(*) as n_cells,
        min(mean) as lowest,
        max(mean) as highest,
        round((highest - range_low) / (range_high - range_low), 9) as above_floor,
        round((range_high - lowest) / (range_high - range_low), 9) as below_ceiling
    from {{ ref('measure_summary') }}
    where is_primary and range_high > range_low and n_problems > 0
    group by benchmark_id, measure, range_low, range_high
    having n_cells > 1 and max(n_problems) >= 10
),

judged as (
    select
        *,
        case
            when above_floor <= {{ setting('floor_ceiling_share') }} then 'floor'
            when below_ceiling <= {{ setting('floor_ceiling_share') }} then 'ceiling'
        end as limit_met
    from benchmarks
)

{{ check(
    'judged', about='benchmark',
    warn='limit_met is not null',
    summary="The means of {measure} in its {n_cells:count} cells run from {lowest:number} to
        {highest:number}, on a scale of {range_low:exact} to {range_high:exact}.",
    detail=[('warns', "All are at its {limit_met}, where a real difference has no room to show.")],
    advice="Check the grader, or use other problems.",
    needs="two cells of ten problems or more, with a pass or fail or a score's declared range",
) }}
