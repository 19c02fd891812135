with touched as (
    select
        found.finding_order,
        unnest([places.cell_id, places.vs_cell_id]) as cell_id
    from {{ ref('int_finding_places') }} as places
    inner join {{ ref('int_ordered_findings') }} as found on places.finding_id = found.finding_id
),

cells as (
    select
        finding_order,
        list_sort(list_distinct(list(cell_id))) as cell_ids
    from touched
    group by finding_order
),

shown as (
    select
        *,
        n_alike - 1 as n_others,
        case when vs_arm is null then 'cell' else 'pair' end
        || case when n_others > 1 then 's' else '' end as noun,
        {{ sentences([
            ('detail is not null', '{detail}'),
            ('n_others > 0', "The same cause touches {n_others:count} more {noun}, first
                {next_place}; see `finding_cells`."),
        ]) }} as whole_detail
    from {{ ref('int_ordered_findings') }}
    where is_shown
)

select
    {% for part in finding_scope() %}
        shown.{{ part }},
    {% endfor %}
    shown.check_name,
    shown.status,
    concat_ws(' ', shown.summary, shown.whole_detail, shown.advice) as message,
    shown.waiver_reason,
    coalesce(shown.is_data_test, false) as is_data_test,
    shown.question,
    shown.finding_order,
    shown.kind,
    shown.summary,
    shown.whole_detail as detail,
    shown.advice,
    coalesce(cells.cell_ids, []) as cell_ids,
    -- A format that names the log and the cause of missing runs has said it already.
    shown.check_name = 'incomplete_cell'
    and count(distinct shown.check_name) over (
        partition by shown.kind, shown.status, {{ cell_scope('shown') }}
    ) > 1 as is_echo,
    coalesce(shown.is_applicable, true) as is_applicable,
    {{ known_cell_id('shown') }} as cell_id,
    {{ known_vs_cell_id('shown') }} as vs_cell_id
from shown
left join cells on shown.finding_order = cells.finding_order
order by shown.finding_order
