with counts as (
    select * from {{ ref('int_routing_published_counts') }}
),

routers as (
    select distinct
        release,
        arm
    from counts
),

figures as (
    select
        published.*,
        routers.arm,
        counts.computed
    from {{ ref('routing_published') }} as published
    inner join routers
        on
            published.release = routers.release
            and {{ routing_router_matches('routers.arm', 'published.router_pattern') }}
    left join counts
        on
            published.release = counts.release
            and routers.arm = counts.arm
            and published.domain = counts.domain
            and published.subset is not distinct from counts.subset
            and published.metric = counts.metric
),

-- No hashes are published, so the number of packets has to tell whether these are the same data.
sized as (
    select
        *,
        max(case when metric = 'packet_count' then cast(published_text as bigint) end) over scope
            as n_published,
        coalesce(max(case when metric = 'packet_count' then computed end) over scope, 0) as n_here
    from figures
    window scope as (partition by release, arm, domain, subset)
)

select
    'routing' as study,
    concat_ws('/', release, arm, domain, subset) as scope,
    release as collection,
    nullif(domain, 'all') as benchmark_id,
    arm,
    metric,
    published_text,
    case
        -- A role or status that never occurs has no row, and its count is 0.
        when n_here > 0 and regexp_matches(metric, '^(status_|raw_decisions:)')
            then coalesce(computed, 0)
        else computed
    end as computed,
    'rebuilt' as provenance,
    'release, router and packet count' as recognised_by,
    case
        when n_here != n_published
            then concat('The figure covers ', n_published, ' packets, and ', n_here, ' are here.')
        when regexp_matches(metric, '^(stop_(tp|fp|fn|f1)|recovery_)')
            then 'It needs the gold verdict on every state, which traces lack.'
        when metric like 'trusted_cases%' then 'Audits are loaded by episode, not by test case.'
        when computed is null and not regexp_matches(metric, '^(status_|raw_decisions:)')
            then 'The files here do not log it.'
    end as not_comparable_reason
from sized
