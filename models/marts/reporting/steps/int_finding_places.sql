-- Each cell under every scope that covers it, so that a scope finds its cells by equality. The bits
-- of a number say which parts are left open: `group by cube` takes twenty times as long.
with covered as (
    select
        cells.cell_id,
        {% for part in finding_scope()[:4] %}
            case when scopes.bits & {{ 2 ** loop.index0 }} = 0 then cells.{{ part }} end
                as {{ part }},
        {% endfor %}
        cells.benchmark_id as own_benchmark_id,
        cells.actor_model as own_actor_model
    from {{ ref('int_cells') }} as cells
    cross join range(16) as scopes (bits)
),

found as (
    select
        *,
        coalesce(vs_collection, vs_actor_model, vs_arm) is not null as is_of_a_pair
    from {{ ref('int_ordered_findings') }}
    where is_applicable is not false and is_data_test is not true
),

scoped as (
    select
        found.*,
        covered.cell_id,
        covered.own_benchmark_id,
        covered.own_actor_model
    from found
    inner join covered
        on
            found.touched_pairs is null
            {% for part in finding_scope()[:4] %}
                and found.{{ part }} is not distinct from covered.{{ part }}
            {% endfor %}
)

select
    finding_id,
    cell_id,
    cast(null as string) as vs_cell_id
from scoped
where not is_of_a_pair

union all

select
    scoped.finding_id,
    scoped.cell_id,
    y.cell_id as vs_cell_id
from scoped
inner join {{ ref('int_cells') }} as y
    on
        scoped.own_benchmark_id = y.benchmark_id
        and coalesce(scoped.vs_collection, scoped.collection) = y.collection
        and coalesce(scoped.vs_actor_model, scoped.own_actor_model) = y.actor_model
        and coalesce(scoped.vs_arm, scoped.arm) = y.arm
where scoped.is_of_a_pair

union all

select
    finding_id,
    unnest(touched_pairs)[1] as cell_id,
    unnest(touched_pairs)[2] as vs_cell_id
from found
