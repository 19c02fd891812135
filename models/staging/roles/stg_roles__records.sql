with placed as (
    select
        runs.*,
        files.collection
    from {{ ref('stg_roles__parsed_runs') }} as runs
    inner join {{ ref('stg_landing__files') }} as files on runs.source_file = files.source_file
),

identified as (
    select
        *,
        {{ trajectory_id(
            'collection', 'benchmark_id', 'actor_model_full', 'arm', 'problem_uid', 0
        ) }} as trajectory_id,
        {{ actor_name('actor_model_full') }} as actor_model,
        coalesce(stopping_condition = 'model_unavailable', false) as is_outage,
        coalesce(stopping_condition = 'runtime_error', false) as is_crash
    from placed
)

-- A resumed campaign appends. The last record of a run wins, but a crash never replaces anything.
select
    *,
    case
        when problem_uid is null then 'no_problem_id'
        when is_outage then 'outage'
        when row_number() over precedence > 1 then 'duplicate'
    end as set_aside_reason
from identified
window precedence as (
    partition by trajectory_id
    order by
        is_outage asc,
        is_crash asc,
        case when is_crash then source_file end asc,
        case when is_crash then record_number end asc,
        source_file desc,
        record_number desc
)
