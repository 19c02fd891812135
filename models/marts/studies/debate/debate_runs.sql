with turn_costs as (
    select
        trajectory_id,
        {{ repeatable_sum('cost_usd') }} as cost_usd
    from {{ ref('stg_debate__answers') }}
    group by trajectory_id
),

records as (
    select
        records.*,
        files.sha256,
        -- As in the study, a trace with no total of its own has the costs that its turns log.
        coalesce(nullif(records.logged_cost, 0), turn_costs.cost_usd, records.logged_cost)
            as cost_usd
    from {{ ref('stg_debate__records') }} as records
    inner join {{ ref('stg_landing__files') }} as files on records.source_file = files.source_file
    left join {{ ref('stg_debate__debates') }} as traces
        on
            records.source_file = traces.source_file
            and records.record_number = traces.record_number
            and traces.basis = 'answers'
    left join turn_costs on traces.trajectory_id = turn_costs.trajectory_id
    where records.set_aside_reason is null
),

runs as (
    select
        collection,
        actor_model,
        min(kind) as layout,
        min(release_run) as release_run,
        min(sha256) as sha256,
        bool_or(is_simulated) as is_simulated,
        count(distinct problem_uid) as n_questions,
        count(cost_usd) as n_rows_with_cost,
        {{ repeatable_sum('cost_usd') }} as cost_usd,
        {% for name in ['logged_model', 'backend', 'enable_thinking', 'max_tokens'] %}
            case when min({{ name }}) = max({{ name }}) then min({{ name }}) end
                as {{ name }},
        {% endfor %}
        count(*) as n_rows
    from records
    group by collection, actor_model
),

compared as (
    select
        runs.*,
        known.run,
        known.n_rows as n_rows_published,
        starts_with(runs.sha256, known.sha256_12) as has_published_checksum,
        coalesce(runs.n_rows = known.n_rows and not runs.is_simulated, false)
        and coalesce(has_published_checksum, true) as fits
    from runs
    left join {{ ref('debate_release_runs') }} as known on runs.release_run = known.run
)

select
    collection,
    actor_model,
    layout,
    is_simulated,
    n_rows,
    n_questions,
    n_rows_with_cost,
    cost_usd,
    {{ ratio('cost_usd', 'n_rows_with_cost') }} as cost_per_row_usd,
    logged_model,
    backend,
    enable_thinking,
    max_tokens,
    run as release_run,
    n_rows_published,
    -- Of two different files that both fit, neither can be known to be the authors'.
    fits and count(*) filter (where fits) over (partition by run) = 1 as is_recognised,
    has_published_checksum
from compared
order by collection, actor_model
