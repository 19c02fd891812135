with records as (
    select * from {{ ref('stg_otel__records') }}
    where fault is null
),

runs as (
    select
        run_key,
        run_group,
        min(run_id) as run_id,
        min(collection) as collection
    from records
    where run_key is not null
    group by run_key, run_group
    having bool_or(not is_log and (is_about_models or own_problem is not null))
),

-- What the spans around several tasks say holds for each of them.
listed as (
    select
        runs.run_key,
        records.run_key is null as is_shared,
        records.depth,
        records.end_ns,
        unnest(records.picked) as it
    from runs
    inner join records on runs.run_key = records.run_key

    union all

    select
        runs.run_key,
        true as is_shared,
        records.depth,
        records.end_ns,
        unnest(records.picked) as it
    from runs
    inner join records on runs.run_group = records.run_group and records.run_key is null
),

outermost as (
    select listed.* from listed
    qualify rank() over (
        partition by listed.run_key, listed.it.key order by listed.is_shared, listed.depth
    ) = 1
),

from_spans as (
    select
        outermost.run_key,
        first(outermost.it order by outermost.end_ns desc, outermost.it asc) as it,
        count(distinct outermost.it.value) > 1 as is_contested
    from outermost
    group by outermost.run_key, outermost.it.key
),

-- A table that is keyed on the trace alone may give the problem and the arm that another needs.
by_trace as (
    select
        runs.run_key,
        map(
            ['run_id', 'collection'], [runs.run_id, coalesce(from_spans.it.value, runs.collection)]
        ) as identity
    from runs
    left join from_spans on runs.run_key = from_spans.run_key and from_spans.it.key = 'collection'
),

first_rows as (
    {{ joined_side_rows('by_trace', ref('stg_otel__side_rows')) }}
),

known as (
    select
        run_key,
        it
    from from_spans

    union all

    select
        run_key,
        unnest(picked) as it
    from first_rows
),

identified as (
    select
        runs.run_key,
        map_concat(
            map(['run_id', 'collection'], [runs.run_id, runs.collection]),
            map(
                coalesce(list(known.it.key) filter (where known.it.key is not null), []),
                coalesce(list(known.it.value) filter (where known.it.key is not null), [])
            )
        ) as identity
    from runs
    left join known on runs.run_key = known.run_key
    group by runs.run_key, runs.run_id, runs.collection
),

all_rows as (
    {{ joined_side_rows('identified', ref('stg_otel__side_rows')) }}
),

gathered as (
    select * from from_spans

    union all by name

    -- A row that gives no value is taken all the same.
    select
        run_key,
        row_id,
        unnest(picked || [null]) as it
    from all_rows

    union all by name

    select run_key from runs
)

select
    gathered.run_key,
    gathered.it.key,
    gathered.it.value,
    gathered.it.grade,
    gathered.is_contested,
    gathered.row_id
from gathered
