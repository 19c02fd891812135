select
    annotations.trajectory_id,
    row_number() over (
        partition by annotations.trajectory_id
        order by
            annotations.message_index nulls last, annotations.place, annotations.name,
            annotations.annotator, annotations.label, annotations.agent, annotations.note
    ) - 1 as annotation_index,
    {{ cell_scope('cells') }},
    annotations.cell_id,
    annotations.problem_uid,
    annotations.message_index,
    annotations.agent,
    annotations.name,
    annotations.label,
    annotations.annotator,
    annotations.note,
    annotations.position,
    annotations.is_outside
from {{ ref('int_annotations') }} as annotations
inner join {{ ref('int_cells') }} as cells on annotations.cell_id = cells.cell_id
where annotations.is_found
order by cells.cell_order, annotations.trajectory_id, annotation_index
