{# For formats whose readers land outlines: flat records of only the fields that staging needs. #}

{# A row for each record of a landed table, with a column for each key of `shape`. #}
{% macro outlines(relation, shape) -%}
    select
        source_file,
        record_number,
        source_line,
        unnest({{ parse_json('record', shape) }})
    from {{ relation }}
{%- endmacro %}

{# The collection of a run whose logs lie in `folder`, a path that is empty or ends in a slash. #}
{% macro top_folder(folder) -%}
    coalesce({{ first_group(folder, "'^([^/]+)/'") }}, 'default')
{%- endmacro %}

{# The last name of such a path. #}
{% macro last_folder(folder) -%}
    {{ first_group(folder, "'([^/]+)/$'") }}
{%- endmacro %}

{# The sum of a list of counts, of which any may be unknown. #}
{% macro sum_of_counts(counts) -%}
    {{ as_integer('list_sum(' ~ counts ~ ')') }}
{%- endmacro %}

{# A whole model: the messages of outlines, scanned for each part. #}
{% macro scanned_outline_messages(items) -%}
    {{ scanned_messages(items, {
        'role': 'string', 'agent': 'string', 'timestamp': 'string', 'finish_reason': 'string',
    }) }}
{%- endmacro %}

{# The entity `messages`, from those. `owners` gives a record its `trajectory_id`, and the
   `first_index` of its messages in that run. #}
{% macro outlined_messages(scanned, owners) -%}
    select
        owners.trajectory_id,
        owners.first_index + items.position as message_index,
        items.logged.role,
        case when items.logged.role = 'assistant' then 'solving' end as role_kind,
        items.logged.agent,
        {{ as_utc_timestamp('items.logged.timestamp') }} as timestamp,
        {{ text_and_scans('items') }},
        items.logged.finish_reason
    from {{ scanned }} as items
    inner join {{ owners }} as owners
        on items.source_file = owners.source_file and items.record_number = owners.record_number
    where owners.first_index is not null
{%- endmacro %}

{# A score that is logged as a number, or as true or false. #}
{% macro as_score(text) -%}
    coalesce({{ as_number('try_cast(' ~ text ~ ' as double)') }}, {{ as_grade(text) }})
{%- endmacro %}
