with yielded as (
    select
        *,
        unnest(yielded_to) as to_agent
    from {{ ref('int_answer_changes') }}
)

select
    {{ cell_scope('cells') }},
    cells.cell_id,
    yielded.agent,
    yielded.to_agent,
    {{ total('yielded.n_steps') }} as n_yields,
    {{ total('case when yielded.was_right then yielded.n_steps else 0 end') }} as n_right_to_wrong,
    {{ total('case when yielded.is_right then yielded.n_steps else 0 end') }} as n_wrong_to_right
from yielded
inner join {{ ref('int_cells') }} as cells on yielded.cell_id = cells.cell_id
group by
    {{ cell_scope('cells') }}, cells.cell_id, cells.cell_order, yielded.agent, yielded.to_agent
order by
    cells.cell_order, {{ natural_order('yielded.agent') }}, {{ natural_order('yielded.to_agent') }}
