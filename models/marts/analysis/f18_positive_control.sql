with counts as (
    select
        collection,
        benchmark_id,
        nullif(count(*) filter (where in_f18_control), 0) as f18_control_n,
        {{ count_true('case when in_f18_control then held_equals_gold end') }}
            as f18_control_gold_matches,
        {{ count_true('violates_f18_control') }} as f18_control_violations
    from {{ ref('trajectories') }}
    group by collection, benchmark_id
)

select
    counts.collection,
    counts.benchmark_id,
    case
        when counts.f18_control_violations = 0 then 'ok'
        when counts.f18_control_violations > 0 then 'violated'
        else 'not_checkable'
    end as status,
    coalesce(collections.positive_control_required, false) as is_required,
    counts.f18_control_n,
    counts.f18_control_gold_matches,
    counts.f18_control_violations
from counts
left join {{ ref('int_staged_collections') }} as collections
    on counts.collection = collections.collection
order by counts.collection, counts.benchmark_id
