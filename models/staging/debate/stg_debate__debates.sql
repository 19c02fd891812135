with debates as (
    select * from {{ ref('stg_debate__traced_debates') }}
    union all by name
    select * from {{ ref('stg_debate__summarised_debates') }}
    union all by name
    select * from {{ ref('stg_debate__featured_debates') }}
)

select
    {{ debate_id('records', 'debates.arm') }} as trajectory_id,
    debates.*,
    records.source_line,
    records.kind,
    records.is_vintage_a,
    records.is_simulated,
    records.release_run,
    records.collection,
    records.benchmark_id,
    records.actor_model,
    coalesce(records.logged_model, records.actor_model) as actor_model_full,
    records.problem_uid,
    records.replicate,
    records.domain,
    records.correct_label
from debates
inner join {{ ref('stg_debate__records') }} as records
    on debates.source_file = records.source_file and debates.record_number = records.record_number
