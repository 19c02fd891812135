with counts as (
    select
        cell_id,
        name,
        annotator,
        label,
        agent,
        ['label and agent', 'label', 'agent', 'any'][grouping(label, agent) + 1] as counted_by,
        count(distinct trajectory_id) filter (where is_found) as n_runs,
        count(distinct trajectory_id) as n_seen,
        count(position) as n_positioned,
        median(position) as median_position
    from {{ ref('int_annotations') }}
    group by cell_id, name, annotator, cube (label, agent)
),

with_denominators as (
    select
        * exclude (n_seen),
        max(n_seen) over (partition by cell_id, name, annotator) as n_annotated
    from counts
)

select
    {{ cell_scope('cells') }},
    counts.*,
    {{ ratio('counts.n_runs', 'counts.n_annotated') }} as rate,
    cells.cell_order
from with_denominators as counts
inner join {{ ref('int_cells') }} as cells on counts.cell_id = cells.cell_id
where counts.n_runs > 0 or counts.counted_by = 'any'
