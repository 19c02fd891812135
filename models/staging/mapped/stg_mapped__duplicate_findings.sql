{{ config(materialized='ephemeral') }}

with records as not materialized (
    select * from {{ ref('stg_mapped__records') }}
    where unplaceable_reason is null
),

doubled as (
    select * from records
    where trajectory_id in (
        select copies.trajectory_id from records as copies
        where copies.set_aside_reason in ('duplicate', 'retried')
    )
),

labels as (
    select
        doubled.trajectory_id,
        doubled.attempt,
        doubled.retry,
        labels.kind,
        labels.name,
        labels.value
    from doubled
    inner join {{ source('mapped', 'mapped_runs_labels') }} as labels
        using (source_file, record_number)
    {% for name, column in [('domain', 'domain'), ('question', fingerprint('question'))] %}
        union all
        select
            doubled.trajectory_id,
            doubled.attempt,
            doubled.retry,
            'slice' as kind,
            '{{ name }}' as name,
            {{ column }} as value
        from doubled
        inner join {{ source('mapped', 'mapped_runs_details') }} using (source_file, record_number)
    {% endfor %}
),

-- Records that differ in one of these are no copies, even where their grades agree.
differences as (
    select
        trajectory_id,
        name,
        case when kind = 'slice' then 'problem' else 'arm' end as belongs_in
    from labels
    group by trajectory_id, attempt, retry, kind, name
    having min(value) != max(value)
),

conflicts as (
    select
        doubled.cell_id,
        count(distinct doubled.trajectory_id) as n_conflicts,
        {{ quoted('min(doubled.problem_uid)', '') }} as first_conflict,
        min(differences.name) as differing,
        arg_min(differences.belongs_in, differences.name) as belongs_in
    from doubled
    left join differences on doubled.trajectory_id = differences.trajectory_id
    where
        differences.name is not null
        or (doubled.set_aside_reason in ('duplicate', 'retried') and doubled.contradicts_kept)
    group by doubled.cell_id
),

cells as (
    select
        cell_id,
        collection,
        benchmark_id,
        actor_model,
        arm,
        count(*) filter (where is_last_attempt) as n
    from records
    group by cell_id, collection, benchmark_id, actor_model, arm
)

{{ check(
    'cells left join conflicts using (cell_id)', about='cell', name='conflicting_duplicates',
    warn='n_conflicts is not null',
    summary=[
        ('differing is not null', "{n_conflicts} of {n} runs were logged more than once, first
            problem {first_conflict}, in records that differ in `{differing}`."),
        ('warns and differing is null', "{n_conflicts} of {n} runs were logged more than once with
            different grades, first problem {first_conflict}."),
        ('not warns', "0 of {n} runs were logged more than once with different grades."),
    ],
    detail=[('warns', "Only one record of each counts.")],
    advice=[
        ('differing is not null',
            "If that tells runs apart, make `{belongs_in}` a list that has its field."),
        ('warns and differing is null',
            "If they are different runs or attempts, map `repeat`, `attempt` or `arm`."),
    ],
) }}
