{# A query: what the assemblers wrote to one of their tables, with the columns of `shape`. #}
{% macro assembled(name, shape) -%}
    select unnest({{ parse_json('record', shape) }})
    from {{ source('translated', 'translated_' ~ name) }}
{%- endmacro %}

{# A row for each item of a list that an assembler gave a run, with its `item_index`. #}
{% macro run_items(name, shape) -%}
    select owners.trajectory_id, unnested.* exclude (run)
    from (
        select run, generate_subscripts(items, 1) - 1 as item_index, unnest(items, recursive := true)
        from ({{ assembled(name, {'run': 'string', 'items': [shape]}) }})
    ) as unnested
    inner join {{ ref('stg_translated__runs') }} as owners on unnested.run = owners.run
    where owners.set_aside_reason is null
{%- endmacro %}
