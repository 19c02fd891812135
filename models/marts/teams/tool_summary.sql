with tools as (
    select
        cell_id,
        coalesce(tool, 'unknown') as tool,
        count(distinct trajectory_id) as n_runs,
        count(*) as n_calls,
        count(is_error) as n_with_status,
        {{ count_true('is_error') }} as n_errors
    from {{ ref('tool_calls') }}
    group by cell_id, coalesce(tool, 'unknown')
)

select
    {{ cell_scope('cells') }},
    tools.cell_id,
    tools.tool,
    tools.n_runs,
    tools.n_calls,
    tools.n_with_status,
    tools.n_errors,
    {{ ratio('tools.n_errors', 'tools.n_with_status') }} as error_rate
from tools
inner join {{ ref('int_cells') }} as cells on tools.cell_id = cells.cell_id
order by cells.cell_order asc, tools.n_calls desc, tools.tool asc
