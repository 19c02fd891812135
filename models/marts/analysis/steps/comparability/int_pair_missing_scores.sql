-- Cells that ran other problems than each other are counted on those that they share.
with meetings as (
    select distinct
        unnest([x_cell_id, y_cell_id]) as cell_id,
        unnest([y_set, x_set]) as problem_set
    from {{ ref('int_shared_problems') }}
    where not has_same_problems
),

gaps as materialized (
    select
        problems.cell_id,
        problems.problem_uid,
        scored.measure,
        problems.n_runs - coalesce(measured.n_measured, 0) as n_missing
    from {{ ref('measure_summary') }} as scored
    inner join {{ ref('int_cell_problems') }} as problems on scored.cell_id = problems.cell_id
    left join {{ ref('problem_measures') }} as measured
        on
            problems.cell_id = measured.cell_id
            and problems.problem_uid = measured.problem_uid
            and scored.measure = measured.measure
    where
        scored.measure_kind = 'score'
        and scored.n_measured < scored.n_runs
        and (scored.is_primary or scored.n_measured > 0)
        and scored.cell_id in (select meetings.cell_id from meetings)
        and n_missing > 0
),

on_shared as materialized (
    select
        meetings.cell_id,
        meetings.problem_set,
        gaps.measure,
        {{ total('gaps.n_missing') }} as n_missing
    from gaps
    inner join meetings on gaps.cell_id = meetings.cell_id
    semi join {{ ref('int_problem_sets') }} as members
        on meetings.problem_set = members.problem_set and gaps.problem_uid = members.problem_uid
    group by meetings.cell_id, meetings.problem_set, gaps.measure
),

pairs as (
    select
        {{ pair_scope('pairs') }},
        pairs.x_cell_id,
        pairs.y_cell_id,
        pairs.x_name,
        pairs.y_name,
        pairs.has_same_problems,
        {% for side in 'xy' %}
            pairs.{{ side }}_n_runs,
            if(
                pairs.has_same_problems,
                {{ side }}.n_runs - {{ side }}.n_measured,
                coalesce({{ side }}_shared.n_missing, 0)
            ) as {{ side }}_n_missing,
        {% endfor %}
        losses.do_cells_differ,
        losses.n_pairs,
        x.measure,
        x.measure_order,
        x.range_low,
        x.range_high
    from {{ ref('int_shared_problems') }} as pairs
    inner join {{ ref('measure_summary') }} as x on pairs.x_cell_id = x.cell_id
    inner join {{ ref('measure_summary') }} as y
        on pairs.y_cell_id = y.cell_id and x.measure = y.measure
    inner join {{ ref('int_benchmark_losses') }} as losses
        on pairs.benchmark_id = losses.benchmark_id and 'missing ' || x.measure = losses.cause
    {% for side, other in ['xy', 'yx'] %}
        left join on_shared as {{ side }}_shared
            on
                pairs.{{ side }}_cell_id = {{ side }}_shared.cell_id
                and pairs.{{ other }}_set = {{ side }}_shared.problem_set
                and x.measure = {{ side }}_shared.measure
    {% endfor %}
    -- A lesser score that an arm never has is that arm's own, and is compared with nothing.
    where x.measure_kind = 'score' and (x.is_primary or least(x.n_measured, y.n_measured) > 0)
)

select
    *,
    case when x_n_missing + y_n_missing > 0 then {{ sides_differ_p('n_missing') }} else 1 end as p,
    {{ falls_on_one_side('n_missing') }} as is_one_sided,
    {{ gap_between_sides('n_missing') }} as gap,
    case when gap > 0 then y_cell_id else x_cell_id end as affected_cell_id,
    case when gap > 0 then y_name else x_name end as affected_name
from pairs
