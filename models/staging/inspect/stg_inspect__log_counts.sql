with samples as (
    select
        *,
        row_number() over (partition by source_file, trajectory_id order by record_number desc) = 1
            as is_last_in_log
    from {{ ref('stg_inspect__samples') }}
),

counts as (
    select
        samples.source_file,
        count(*) filter (where samples.is_last_in_log and samples.problem_uid is not null)
            as n_samples,
        {% for reason in ['no_samples', 'never_scored'] %}
            count(*) filter (where samples.set_aside_reason = '{{ reason }}') as n_{{ reason }},
        {% endfor %}
        count(*) filter (where samples.set_aside_reason is null) as n_loaded,
        count(kept.source_file) as n_regraded,
        min(kept.source_file) as regraded_in
    from samples
    -- A copy of the same run, not a retry of it, with another grade.
    left join samples as kept
        on
            samples.trajectory_id = kept.trajectory_id
            and samples.set_aside_reason = 'duplicate'
            and kept.set_aside_reason is null
            and samples.started_at is not distinct from kept.started_at
            and (samples.score != kept.score or samples.grade != kept.grade)
    group by samples.source_file
)

select
    logs.*,
    counts.* exclude (source_file)  -- noqa: RF02
from {{ ref('stg_inspect__logs') }} as logs
inner join counts on logs.source_file = counts.source_file
