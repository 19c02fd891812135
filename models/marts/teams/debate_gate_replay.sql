with debates as (
    select * from {{ ref('int_debates') }}
    where is_chosen and transition is not null
),

gated as (
    select
        *,
        has_initial_majority and has_final_majority as is_usable
    from ({{ debate_gated('debates') }})
    where is_gated is not null
),

counts as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        gate,
        gate_order,
        count(*) filter (where is_gated) as n_gated,
        count(*) filter (where is_gated and transition = 'collapse') as n_prevented,
        count(*) filter (where is_gated and transition = 'correction') as n_lost,
        {% for name, condition in [
            ('n_usable', 'true'),
            ('n_usable_prevented', "is_gated and transition = 'collapse'"),
            ('n_usable_lost', "is_gated and transition = 'correction'"),
        ] %}
            case
                when count(is_usable) = count(*)
                    then count(*) filter (where is_usable and {{ condition }})
            end as {{ name }},
        {% endfor %}
        count(*) as n
    from gated
    group by collection, benchmark_id, actor_model, arm, gate, gate_order
),

valued as (
    select
        *,
        {{ debate_gate_utilities() }}
    from counts
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    cells.cell_id,
    cells.is_simulated,
    valued.gate,
    valued.n,
    valued.n_gated,
    valued.n_prevented,
    valued.n_lost,
    valued.net,
    valued.utility_w0_5,
    valued.utility_w1,
    valued.utility_w2,
    valued.utility_w4,
    valued.utility_w8,
    valued.break_even,
    valued.n_usable,
    valued.n_usable_prevented,
    valued.n_usable_lost,
    {% for weight in ['0.5', '1', '2', '4', '8'] %}
        {{ debate_gate_net(weight) }} as net_w{{ weight | replace('.', '_') }},
    {% endfor %}
    valued.utility_w1 / 100 as accuracy_delta
from valued
inner join {{ ref('int_cells') }} as cells using (collection, benchmark_id, actor_model, arm)
order by cells.cell_order, valued.gate_order
