select
    collection,
    benchmark_id,
    actor_model,
    arm,
    cell_id,
    name,
    annotator,
    counted_by,
    coalesce(label, agent) as value,
    n_runs,
    n_annotated,
    rate,
    n_positioned,
    median_position
from {{ ref('int_annotation_counts') }}
where counted_by = 'any' or (counted_by != 'label and agent' and value is not null)
order by cell_order asc, name asc, annotator asc, counted_by asc, n_runs desc, value asc
