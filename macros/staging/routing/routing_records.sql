{# The usable records of one landing table, with their JSON parsed into `logged`. #}
{% macro routing_records(table, shape=none) -%}
    select
        records.source_file,
        records.record_number,
        records.source_line,
        records.folder,
        records.attempt_id,
        records.table_key,
        {% if shape %}{{ parse_json('landed.record', shape) }} as logged,{% endif %}
        landed.record
    from {{ source('routing_landing', table) }} as landed
    inner join {{ ref('stg_routing__records') }} as records
        on landed.source_file = records.source_file and landed.record_number = records.record_number
    where records.set_aside_reason is null
{%- endmacro %}

{# The steps of every kept episode as JSON, a row each, whether a file or a list held them. #}
{% macro routing_steps(table, list_column) -%}
    select
        attempts.trajectory_id,
        lines.record_number as position,
        lines.record
    from ({{ routing_records(table) }}) as lines
    inner join {{ ref('stg_routing__attempts') }} as attempts
        on lines.attempt_id = attempts.attempt_id
    where attempts.set_aside_reason is null

    union all

    select
        trajectory_id,
        generate_subscripts({{ list_column }}, 1) as position,
        unnest({{ list_column }}) as record
    from {{ ref('stg_routing__attempts') }}
    where set_aside_reason is null
{%- endmacro %}
