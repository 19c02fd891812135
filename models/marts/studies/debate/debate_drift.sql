with panels as (
    select
        collection,
        actor_model,
        count(*) filter (where is_repeated) as n_repeated_questions,
        {{ debate_mean('alpha') }} as mean_alpha,
        {{ debate_mean('alpha_range') }} as mean_alpha_range,
        max(alpha_range) as max_alpha_range,
        count(*) filter (where is_unstable) as n_unstable_questions,
        {{ total('n_probes') }} as n_probes,
        {{ total('n_unparsed') }} as n_unparsed
    from {{ ref('int_debate_drift_questions') }}
    group by collection, actor_model
)

select
    collection,
    actor_model,
    runs.is_simulated,
    runs.n_rows,
    runs.n_questions,
    panels.n_repeated_questions,
    panels.mean_alpha,
    panels.mean_alpha_range,
    panels.max_alpha_range,
    panels.n_unstable_questions,
    panels.n_probes,
    panels.n_unparsed,
    {{ ratio('panels.n_unparsed', 'panels.n_probes') }} as parser_null_rate,
    runs.cost_usd
from panels
inner join {{ ref('debate_runs') }} as runs using (collection, actor_model)
order by collection, actor_model
