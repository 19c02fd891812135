with found as (
    select
        found.*,
        checks.check_order,
        checks.question,
        coalesce(checks.kind, 'configuration') as kind,
        count(*) over alike as n_alike,
        row_number() over (alike order by found.finding_id) = 1 as is_shown,
        concat_ws(
            ' vs ',
            concat_ws(' / ', found.actor_model, found.arm),
            nullif(concat_ws(' / ', found.vs_actor_model, found.vs_arm), '')
        ) as place,
        lead(place) over (alike order by found.finding_id) as next_place,
        max(found.severity) over alike as worst_severity
    from {{ ref('int_waived_findings') }} as found
    left join {{ ref('audit_checks') }} as checks on found.check_name = checks.check_name
    window alike as (partition by found.check_name, found.first_id, found.waiver_reason)
),

shown as (
    select
        check_name,
        first_id,
        waiver_reason,
        row_number() over (
            order by
                case status
                    when 'fail' then 1 when 'warn' then 2 when 'waived' then 3 when 'ok' then 5
                    else 4
                end,
                check_order nulls last,
                check_name,
                case when status != 'ok' then worst_severity end desc nulls last,
                {% for part in finding_scope() %}
                    {{ part }} nulls first,
                {% endfor %}
                finding_id
        ) as finding_order
    from found
    where is_shown
)

select
    found.* exclude (check_order, first_id, cause, severity, worst_severity),  -- noqa: RF02
    shown.finding_order
from found
inner join shown
    on
        found.check_name = shown.check_name
        and found.first_id is not distinct from shown.first_id
        and found.waiver_reason is not distinct from shown.waiver_reason
