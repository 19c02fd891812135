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
    figures.mart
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
