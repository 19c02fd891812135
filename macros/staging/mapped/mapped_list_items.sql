{# The items of one list of the mapped records that were kept: `trajectory_id`, the record's
   `attempt_index`, the parsed struct `logged`, and an `item_index` that runs on across attempts. #}
{% macro mapped_list_items(items, shape, offset) -%}
    select
        records.trajectory_id,
        records.attempt_index,
        cast(records.{{ offset }} + items.position as bigint) as item_index,
        {{ parse_json('items.record', shape) }} as logged
    from {{ items }} as items
    inner join {{ ref('stg_mapped__holders') }} as records
        on items.source_file = records.source_file and items.record_number = records.record_number
{%- endmacro %}
