with caveats as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        metric,
        string_agg(caveat, ' ' order by caveat) as caveat
    from {{ ref('int_figure_caveats') }}
    group by all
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
    {{ known_cell_id('figures') }} as cell_id,
    {{ known_vs_cell_id('figures') }} as vs_cell_id,
    -- It leaves open a part of the scope by which its metric is also broken down.
    (
        {% for part in ['benchmark_id', 'actor_model', 'arm'] %}
            {{ 'or' if not loop.first }} figures.{{ part }} is null
            and count(figures.{{ part }}) over (partition by figures.metric) > 0
        {% endfor %}
    ) as is_total
from {{ ref('int_figures') }} as figures
left join caveats
    on
        figures.metric = caveats.metric
        {% for part in ['collection', 'benchmark_id', 'actor_model', 'arm'] %}
            and figures.{{ part }} is not distinct from caveats.{{ part }}
        {% endfor %}
order by
    figures.collection, figures.benchmark_id, figures.actor_model, figures.arm,
    figures.vs_collection, figures.vs_arm, figures.vs_actor_model, figures.metric
