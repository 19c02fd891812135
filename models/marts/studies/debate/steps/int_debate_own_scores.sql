{{ config(materialized='ephemeral') }}

{% set first_word = "lower(regexp_replace(actor_model, '^.*/|^sim-', '', 'g'))" %}
{% set first_word = "regexp_extract_all(" ~ first_word ~ ", '[a-z]+')[1]" %}

with runs as (
    select
        collection,
        actor_model,
        layout,
        case when is_simulated then 'simulated' else 'own' end as origin
    from {{ ref('debate_runs') }}
    -- A mixed panel is no one model.
    where not is_recognised and not contains(collection, '_hetero_')
),

-- Runs are never pooled: of a model's runs on a benchmark, the largest stands for it.
debated as (
    select
        ledger.*,
        runs.origin
    from {{ ref('debate_ledger') }} as ledger
    inner join runs using (collection, actor_model)
    where ledger.arm = 'debate'
    qualify
        row_number() over (
            partition by runs.origin, ledger.benchmark_id, ledger.actor_model
            order by ledger.n_debates desc, ledger.collection asc
        ) = 1
),

probed as (
    select
        alphas.*,
        runs.origin
    from {{ ref('debate_alpha') }} as alphas
    inner join runs using (collection, actor_model)
    where runs.layout != 'debate_drift'
    qualify
        row_number() over (
            partition by runs.origin, alphas.benchmark_id, alphas.actor_model
            order by alphas.n_rows desc, alphas.collection asc
        ) = 1
),

families as (
    select
        {{ first_word }} as first_word,
        min(family) as family
    from {{ ref('debate_published_models') }}
    group by first_word
),

-- Probes and debates may share few questions, so they are joined by model alone.
scores as (
    select
        origin || '/' || benchmark_id as cohort,
        benchmark_id,
        actor_model,
        {{ first_word }} as first_word,
        probed.collection as probe_run,
        'rebuilt' as alpha_provenance,
        probed.alpha,
        probed.alpha_null_as_flip,
        probed.alpha_default,
        probed.alpha_lite,
        probed.n_probes,
        true as has_diversity,
        debated.collection as debate_run,
        'rebuilt' as collapse_provenance,
        debated.n_debates,
        debated.n_initially_right,
        debated.n_collapses,
        debated.n_corrections
    from debated
    inner join probed using (origin, benchmark_id, actor_model)
)

select
    scores.*,
    coalesce(families.family, scores.first_word, scores.actor_model) as family
from scores
left join families on scores.first_word = families.first_word
