{# Marks a model whose rows for one landed part depend on nothing but that part. It reads one landing
   table and no other model. `rolecall build` runs it once for each part and keeps the result, and
   plain dbt runs it on all parts at once. #}
{% macro per_part() -%}
    {{ config(materialized='ephemeral', meta={'per_part': true}) }}
{%- endmacro %}

{# A whole model: the items of a list that intake split off, each parsed as `logged`. #}
{% macro parsed_items(items, shape) -%}
    {{ per_part() }}
    select
        source_file,
        record_number,
        position,
        {{ parse_json('record', shape) }} as logged
    from {{ items }}
{%- endmacro %}

{# The same for messages. Their `text` stands beside `logged`, with its scans.
   A format whose runs box their answers gives `lists_numbers`: see `with_answer_scans`. #}
{% macro scanned_messages(items, shape, lists_numbers=none) -%}
    {{ per_part() }}
    with parsed as (
        select
            source_file,
            record_number,
            position,
            {{ parse_json('record', shape) }} as logged,
            -- Intake takes out the text, unless it is empty or no string.
            case when text = '' then {{ json_text('record', "'text'") }} else text end as text
        from {{ items }}
    ),

    scanned as (
        select
            *,
            {{ session_variable('rolecall_part_file') }} as text_file,
            {{ text_scans('text') }}
        from parsed
    )

    {{ with_answer_scans('scanned', lists_numbers) if lists_numbers else 'select * from scanned' }}
{%- endmacro %}

{# In a select list: the text of `scanned_messages` and its scans, under the contract's names. #}
{% macro text_and_scans(alias) -%}
    {{ alias }}.* exclude (source_file, record_number, position, logged)
{%- endmacro %}
