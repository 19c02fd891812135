select
    found.finding_order,
    places.cell_id,
    places.vs_cell_id,
    {% for part in finding_scope() %}
        found.{{ part }},
    {% endfor %}
    found.summary,
    found.detail,
    found.advice,
    concat_ws(' ', found.summary, found.detail, found.advice) as message,
    found.summary_template,
    found.message_template
from {{ ref('int_finding_places') }} as places
inner join {{ ref('int_ordered_findings') }} as found on places.finding_id = found.finding_id
where found.status in ('fail', 'warn', 'waived')
qualify
    row_number() over (
        partition by found.finding_order, places.cell_id, places.vs_cell_id
        order by found.finding_id
    ) = 1
order by found.finding_order, found.finding_id, places.cell_id, places.vs_cell_id
