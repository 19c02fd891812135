{{ config(materialized='ephemeral') }}

with seeded as (
    select
        *,
        unnest(string_split(cohorts, ' ')) as cohort
    from {{ ref('debate_published_models') }}
    where {{ has_files('debate') }}
),

recognised as (
    select * from {{ ref('debate_runs') }}
    where is_recognised
),

download as (
    select
        'download' as cohort,
        seeded.actor_model,
        seeded.family,
        alphas.collection as probe_run,
        case when alphas.collection is null then 'seeded' else 'rebuilt' end as alpha_provenance,
        case when alphas.collection is null then seeded.alpha else alphas.alpha end as alpha,
        -- A sealed alpha leaves unparsed replies out, and the study carries it over as it is.
        case when seeded.probe_run is null then seeded.alpha else alphas.alpha_null_as_flip end
            as alpha_null_as_flip,
        ledger.collection as debate_run,
        case when ledger.collection is null then 'seeded' else 'rebuilt' end as collapse_provenance,
        {% for name in ['n_debates', 'n_initially_right', 'n_collapses', 'n_corrections'] %}
            coalesce(ledger.{{ name }}, seeded.{{ name }}) as {{ name }},
        {% endfor %}
        {% for name in ['alpha_default', 'alpha_lite', 'n_probes'] %}
            case when alphas.collection is null then seeded.{{ name }} else alphas.{{ name }} end
                as {{ name }},
        {% endfor %}
        {% for name in debate_diversities().split() %}
            seeded.{{ name }},
        {% endfor %}
        -- The study ranks diversity among its newer models only.
        seeded.initial_entropy is not null as has_diversity,
        'mmlu_pro' as benchmark_id,
        seeded.revision_proxy
    from seeded
    left join recognised as probe_runs on seeded.probe_run = probe_runs.release_run
    left join {{ ref('debate_alpha') }} as alphas
        on probe_runs.collection = alphas.collection and alphas.benchmark_id = 'mmlu_pro'
    left join recognised as debate_runs on seeded.debate_run = debate_runs.release_run
    left join {{ ref('debate_ledger') }} as ledger
        on debate_runs.collection = ledger.collection and ledger.benchmark_id = 'mmlu_pro'
    where seeded.cohort = 'published'
    -- With nothing rebuilt, this cohort would only repeat the published one.
    qualify count(coalesce(alphas.collection, ledger.collection)) over () > 0
)

select  -- noqa: AM07
    cohort,
    actor_model,
    family,
    'seeded' as alpha_provenance,
    alpha,
    'seeded' as collapse_provenance,
    n_debates,
    n_initially_right,
    n_collapses,
    n_corrections,
    collapse_pct / 100 as printed_collapse,
    n_probes,
    alpha_default,
    alpha_lite,
    {{ debate_diversities().split() | join(', ') }},
    revision_proxy
from seeded

union all by name

select * from download
