with review_rows as (
    select
        *,
        list_transform(key_values, lambda part, place: case key_names[place]  -- noqa: PRS
            -- The prefix keeps a spreadsheet from taking an id for a number.
            when 'trajectory_id' then regexp_replace(lower(part), '^run-', '')
            when 'run_id' then lower(part)
            else part
        end) as wanted
    from {{ ref('stg_landing__review_rows') }}
),

keyed_runs as (
    select distinct
        tables.source_format,
        tables.key_names,
        runs.trajectory_id,
        list_transform(tables.key_names, lambda name: case name  -- noqa: RF02
            when 'trajectory_id' then runs.trajectory_id
            when 'problem' then runs.problem_uid
            when 'run_id' then lower(runs.run_id)
            when 'collection' then runs.collection
            when 'benchmark' then runs.benchmark_id
            when 'actor' then actors.spelling
            when 'arm' then runs.arm
            when 'repeat' then coalesce(runs.logged_repeat, cast(runs.replicate as string))
        end) as wanted
    from (
        select distinct
            source_format,
            key_names
        from review_rows
    ) as tables
    inner join {{ ref('int_runs') }} as runs
        on tables.source_format = runs.source_format or tables.key_names = ['trajectory_id']
    cross join unnest([runs.actor_model, runs.actor_model_full]) as actors (spelling)
),

matches as (
    select
        review_rows.source_file,
        review_rows.record_number,
        list(keyed_runs.trajectory_id order by keyed_runs.trajectory_id) as trajectory_ids
    from review_rows
    inner join keyed_runs using (source_format, key_names, wanted)
    where len(review_rows.wanted) = list_count(review_rows.wanted)
    group by review_rows.source_file, review_rows.record_number
)

select
    source_file,
    record_number,
    review_rows.source_line,
    review_rows.trusted_grades,
    review_rows.annotations,
    matches.trajectory_ids,
    array_to_string(review_rows.key_values, ', ') as excerpt,
    case
        when matches.trajectory_ids is null then 'unmatched_row'
        when row_number() over (
            partition by matches.trajectory_ids, review_rows.trusted_grades, review_rows.annotations
            order by source_file, record_number
        ) > 1 then 'repeated_row'
    end as set_aside_reason
from review_rows
left join matches using (source_file, record_number)
