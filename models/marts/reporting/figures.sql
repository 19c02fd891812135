with figures as not materialized (
    select * from {{ ref('int_figures') }}
),

caveats as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        metric,
        string_agg(caveat, ' ' order by caveat) as caveat
    from {{ ref('int_figure_caveats') }}
    group by all
),

breakdowns as (
    select
        metric,
        count(benchmark_id) > 0 as by_benchmark_id,
        count(actor_model) > 0 as by_actor_model,
        count(arm) > 0 as by_arm
    from figures
    group by metric
)

select
    figures.collection,
    figures.benchmark_id,
    figures.actor_model,
    figures.arm,
    figures.vs_collection,
    figures.vs_arm,
    figures.vs_actor_model,
    figures.metric,
    figures.numerator,
    figures.denominator,
    figures.value,
    nullif(concat_ws(' ', figures.caveat, caveats.caveat), '') as caveat,
    figures.description,
    figures.mart,
    x.cell_id,
    y.cell_id as vs_cell_id,
    -- It leaves open a part of the scope by which its metric is also broken down.
    (
        {% for part in ['benchmark_id', 'actor_model', 'arm'] %}
            {{ 'or' if not loop.first }} figures.{{ part }} is null and breakdowns.by_{{ part }}
        {% endfor %}
    ) as is_total
from figures
left join {{ ref('cells') }} as x
    on
        figures.collection = x.collection
        and figures.benchmark_id = x.benchmark_id
        and figures.actor_model = x.actor_model
        and figures.arm = x.arm
left join {{ ref('cells') }} as y
    on
        figures.vs_collection = y.collection
        and figures.benchmark_id = y.benchmark_id
        and coalesce(figures.vs_actor_model, figures.actor_model) = y.actor_model
        and figures.vs_arm = y.arm
left join breakdowns on figures.metric = breakdowns.metric
left join caveats
    on
        figures.metric = caveats.metric
        {% for part in ['collection', 'benchmark_id', 'actor_model', 'arm'] %}
            and figures.{{ part }} is not distinct from caveats.{{ part }}
        {% endfor %}
order by
    figures.collection, figures.benchmark_id, figures.actor_model, figures.arm,
    figures.vs_collection, figures.vs_arm, figures.vs_actor_model, figures.metric
