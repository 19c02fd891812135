with cells as (
    select
        cell_id,
        collection,
        benchmark_id,
        actor_model,
        arm,
        min(source_format) as source_format,
        starts_with(min(source_file) || '/', {{ setting('baseline_path', 'varchar') }} || '/')
            as is_on_baseline_path,
        min(min(started_at)) over (partition by collection) as collection_started_at,
        count(*) over (partition by benchmark_id, actor_model, arm) > 1
            as is_in_several_collections,
        bool_or(is_simulated) as is_simulated,
        bool_and(lacks_settings) as lacks_settings,
        count(distinct problem_uid) as n_problems,
        count(*) > count(distinct problem_uid) as has_repeats
    from {{ ref('int_runs') }}
    group by cell_id, collection, benchmark_id, actor_model, arm
),

cells_with_clusters as (
    select runs.cell_id
    from {{ ref('int_runs') }} as runs
    inner join {{ ref('int_problem_clusters') }} as clusters
        on runs.benchmark_id = clusters.benchmark_id and runs.problem_uid = clusters.problem_uid
    group by runs.cell_id
    having count(clusters.cluster_id) > count(distinct clusters.cluster_id)
),

enforced_cells as (
    select distinct runs.cell_id
    from {{ ref('enforcement_events') }} as events
    inner join {{ ref('int_runs') }} as runs on events.trajectory_id = runs.trajectory_id
)

select
    cells.*,
    cells.has_repeats or cells_with_clusters.cell_id is not null as is_clustered,
    -- What rolecall.yml says of an arm comes before what is known of its study. Outside the
    -- study's own collections, an arm may share a code with one of its arms and mean anything.
    coalesce(
        declared.arm_label,
        case when collections.collection is not null then arms.arm_label end
    ) as arm_label,
    coalesce(
        declared.feedback_delivered,
        case when collections.collection is not null then arms.feedback_delivered end
    ) as feedback_delivered,
    coalesce(declared.is_baseline, false) as is_baseline,
    -- An arm that nobody described is enforced if its output was ever validated.
    coalesce(
        declared.is_enforced,
        case when collections.collection is not null then arms.is_enforced end,
        enforced_cells.cell_id is not null
    ) as is_enforced,
    row_number() over (
        order by
            cells.is_on_baseline_path desc,
            collections.collection_order nulls last,
            cells.collection_started_at nulls last,
            {{ natural_order('cells.collection') }},
            cells.collection,
            cells.benchmark_id,
            lower(cells.actor_model),
            cells.actor_model,
            declared.arm_order nulls last,
            arms.arm_order nulls last,
            cells.arm
    ) as cell_order
from cells
left join {{ ref('stg_config__arms') }} as declared on cells.arm = declared.arm
left join {{ ref('int_staged_arms') }} as arms
    on cells.source_format = arms.source_format and cells.arm = arms.arm
left join {{ ref('int_staged_collections') }} as collections
    on cells.collection = collections.collection
left join cells_with_clusters on cells.cell_id = cells_with_clusters.cell_id
left join enforced_cells on cells.cell_id = enforced_cells.cell_id
