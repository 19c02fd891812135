select
    collection,
    benchmark_id,
    actor_model,
    arm,
    cell_id,
    name,
    label,
    agent,
    annotator,
    n_runs,
    n_annotated,
    rate,
    n_positioned,
    median_position
from {{ ref('int_annotation_counts') }}
where counted_by = 'label and agent'
order by cell_order asc, name asc, annotator asc, n_runs desc, label asc, agent asc
