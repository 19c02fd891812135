{{ config(materialized='ephemeral') }}

{% set scope = finding_scope() %}

-- Of the warnings with one cause, the first stands for all: arms come before actors.
with numbered as (
    select
        found.*,
        row_number() over (
            order by
                found.vs_actor_model is not null,
                found.collection != found.vs_collection,
                x.cell_order,
                y.cell_order,
                {% for part in scope %}
                    found.{{ part }},
                {% endfor %}
                found.check_name,
                found.summary,
                found.detail
        ) as finding_id
    from {{ ref('int_grouped_findings') }} as found
    left join {{ ref('int_cells') }} as x using (collection, benchmark_id, actor_model, arm)
    left join {{ ref('int_cells') }} as y
        on
            found.vs_collection = y.collection
            and found.benchmark_id = y.benchmark_id
            and coalesce(found.vs_actor_model, found.actor_model) = y.actor_model
            and found.vs_arm = y.arm
),

found as (
    select
        *,
        case
            when status in ('warn', 'fail') and cause is not null
                then min(finding_id) over (
                    partition by check_name, benchmark_id, status, cause, vs_arm is null
                )
            else finding_id
        end as first_id
    from numbered
),

waivers as (
    select * from {{ ref('int_waivers') }}
),

named as (
    select
        found.finding_id,
        waivers.waiver_number,
        waivers.reason
    from found
    inner join waivers on found.check_name = waivers.check_name
    where
        found.status in ('warn', 'fail')
        {% for part in scope %}
            and (waivers.{{ part }} is null or waivers.{{ part }} = found.{{ part }})
        {% endfor %}
),

-- To waive the pair that a finding shows is to waive its cause.
matches as (
    select * from named
    union
    select
        found.finding_id,
        named.waiver_number,
        named.reason
    from named
    inner join found on named.finding_id = found.first_id and found.vs_arm is not null
),

reasons as (
    select
        finding_id,
        string_agg(reason, ' ' order by waiver_number) as waiver_reason
    from matches
    group by finding_id
),

unused as (
    select
        string_agg(
            'number ' || waiver_number || ' (`' || check_name || '`)', ', ' order by waiver_number
        ) as names
    from waivers
    where
        waiver_number not in (select matches.waiver_number from matches)
        and (is_scoped or not names_data_test)
    having count(*) > 0
),

waived_tests as (
    select
        check_name,
        'waived' as status,
        'This data test cannot fail the build, so what it guards may not hold.' as summary,
        string_agg(reason, ' ' order by waiver_number) as waiver_reason,
        true as is_data_test
    from waivers
    where names_data_test and not is_scoped
    group by check_name
)

select
    found.* replace (
        case when reasons.waiver_reason is null then found.status else 'waived' end as status
    ),
    reasons.waiver_reason
from found
left join reasons on found.finding_id = reasons.finding_id

union all by name

select * from waived_tests

union all by name

{{ check(
    'unused', about='study', name='unused_waiver',
    touches='[]',
    summary="Waivers in rolecall.yml that match no warning, failure or data test: {names}.",
    detail="One left in place could hide a later fault.",
    advice="Correct its name or scope, or remove it. A data test can only be waived without a
        scope.",
) }}
