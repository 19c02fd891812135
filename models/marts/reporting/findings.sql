{% set scope = [
    'collection', 'benchmark_id', 'actor_model', 'arm', 'vs_collection', 'vs_arm', 'vs_actor_model'
] %}

with found as (
    select
        *,
        row_number() over (order by check_name, {{ scope | join(', ') }}, message) as finding_id
    from {{ ref('int_grouped_findings') }}
),

waivers as (
    select * from {{ ref('int_waivers') }}
),

named as (
    select
        found.finding_id,
        found.check_name,
        case when found.is_first_of_fault then found.fault_id end as fault_id,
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

matches as (
    select
        finding_id,
        waiver_number,
        reason
    from named
    union
    select
        found.finding_id,
        named.waiver_number,
        named.reason
    from named
    inner join found on named.check_name = found.check_name and named.fault_id = found.fault_id
),

reasons as (
    select
        finding_id,
        string_agg(reason, ' ' order by waiver_number) as waiver_reason
    from matches
    group by finding_id
),

waived_findings as (
    select
        {% for part in scope %}
            found.{{ part }},
        {% endfor %}
        found.check_name,
        case when reasons.waiver_reason is null then found.status else 'waived' end as status,
        found.message,
        found.severity,
        reasons.waiver_reason
    from found
    left join reasons on found.finding_id = reasons.finding_id
),

waived_tests as (
    select
        check_name,
        'waived' as status,
        'This data test cannot fail the build, so what it guards may not hold.' as message,
        string_agg(reason, ' ' order by waiver_number) as waiver_reason,
        true as is_data_test
    from waivers
    where names_data_test and not is_scoped
    group by check_name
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

unused_waivers as (
    select
        'unused_waiver' as check_name,
        'warn' as status,
        {{ message("Waivers in rolecall.yml that match no warning, failure or data test: {names}.
            One left in place could hide a later fault. Correct its name or scope, or remove it.
            A data test can only be waived without a scope.") }} as message
    from unused
),

everything as (
    select * from waived_findings
    union all by name
    select * from waived_tests
    union all by name
    select * from unused_waivers
)

select
    {% for part in scope %}
        everything.{{ part }},
    {% endfor %}
    everything.check_name,
    everything.status,
    everything.message,
    everything.waiver_reason,
    coalesce(everything.is_data_test, false) as is_data_test,
    checks.question,
    row_number() over (
        order by
            case everything.status
                when 'fail' then 1 when 'warn' then 2 when 'waived' then 3 when 'ok' then 5 else 4
            end,
            checks.check_order nulls last,
            everything.check_name,
            case when everything.status != 'ok' then everything.severity end desc nulls last,
            {% for part in scope %}
                everything.{{ part }} nulls first,
            {% endfor %}
            everything.message
    ) as finding_order
from everything
left join {{ ref('audit_checks') }} as checks on everything.check_name = checks.check_name
order by finding_order
