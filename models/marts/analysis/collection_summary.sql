select
    collection,
    benchmark_id,
    count(*) as n,
    count(*) filter (where judged and not graded) as n_judged_ungraded,
    {{ total('n_role_messages') }} as n_messages,
    {{ total('evaluator_calls') }} as n_evaluator_calls,
    {{ total('n_enforcement_events') }} as n_enforcement_events,
    {{ total('n_regeneration_rejects') }} as n_rejections,
    {{ total('n_regenerated') }} as n_regenerated
from {{ ref('trajectories') }}
group by collection, benchmark_id
order by collection, benchmark_id
