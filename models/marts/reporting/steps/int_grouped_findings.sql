{{ config(materialized='ephemeral') }}

with found as (
    select * exclude (listed_name, message) from {{ ref('int_findings') }}
),

-- A check says `not_logged` where the logs lack its input. A study of another kind would get such
-- a row for every cell, so they become one.
unlogged as (
    select
        check_name,
        count(*) as n_scopes,
        case when count(distinct collection) = 1 then min(collection) end as collection,
        {{ name_some('collection', 2) }} as collections,
        case
            when count(vs_arm) > 0 then 'contrast' when count(arm) > 0 then 'cell' else 'benchmark'
        end || case when count(*) > 1 then 's' else '' end as noun
    from found
    where status = 'not_logged'
    group by check_name
),

-- Thousands of pairs may pass a check, so they become one row for each collection and benchmark.
alike as (
    select
        check_name,
        collection,
        benchmark_id,
        passed as clause,
        count(*) as n_pairs,
        case when count(*) > 1 then 'pairs' else 'pair' end as noun
    from found
    where passed is not null
    group by check_name, collection, benchmark_id, passed
),

cleared as (
    select
        collection,
        benchmark_id,
        check_name,
        'ok' as status,
        string_agg(
            {{ message('In {n_pairs:count} {noun} of cells, {clause}.') }}, ' ' order by clause
        ) as summary
    from alike
    group by check_name, collection, benchmark_id
),

-- A check that found nothing to look at must not vanish as if it had passed.
unchecked as (
    select
        unlogged.collection,
        checks.check_name,
        'not_checkable' as status,
        case
            when unlogged.n_scopes is null then {{ message("This needs {needs}.") }}
            else {{ message("For {n_scopes:count} {noun} in {collections}, this needs
                {needs}.") }}
        end as summary,
        checks.check_name in (
            select found.check_name from found
            where found.status != 'not_logged'
        ) as is_applicable
    from {{ ref('audit_checks') }} as checks
    left join unlogged on checks.check_name = unlogged.check_name
    where unlogged.n_scopes is not null or (checks.needs is not null and not is_applicable)
)

select * exclude (passed) from found
where status != 'not_logged' and passed is null
union all by name
select * from cleared
union all by name
select * from unchecked
