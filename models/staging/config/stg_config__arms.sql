{{ config(materialized='ephemeral') }}

{% set shape = {'arms': [{
    'name': 'string', 'label': 'string', 'baseline': 'boolean', 'budget': 'string',
    'feedback_delivered': 'boolean', 'enforced': 'boolean',
}]} %}

with parsed as (
    select {{ parse_json('record', shape) }} as settings
    from {{ ref('stg_config__file') }}
),

arms as (
    select
        unnest(parsed.settings.arms) as declared,
        generate_subscripts(parsed.settings.arms, 1) as arm_order
    from parsed
)

select
    arms.declared.name as arm,
    arms.arm_order,
    arms.declared.label as arm_label,
    arms.declared.baseline as is_baseline,
    try_cast(arms.declared.budget as bigint) as verdict_budget,
    arms.declared.budget,
    arms.declared.feedback_delivered,
    arms.declared.enforced as is_enforced
from arms
