{# For formats whose readers land outlines: flat records of only the fields that staging needs. #}

{# The collection of a run whose logs lie in `folder`, a path that is empty or ends in a slash. #}
{% macro top_folder(folder) -%}
    coalesce({{ first_group(folder, "'^([^/]+)/'") }}, 'default')
{%- endmacro %}

{# The entity `model_calls` or `tool_calls`. `records` gives each landed record its run, and says
   how many messages and calls of that run come before its own, if any do. #}
{% macro calls_of_runs(entity, parsed, records) -%}
    {%- set messages = ['message', 'result_message'] if entity == 'tool_calls' else ['message'] -%}
    select
        records.trajectory_id,
        cast(coalesce(records.n_earlier_{{ entity }}, 0) + calls.position as bigint) as call_index,
        {% for name in messages %}
            cast(coalesce(records.n_earlier_messages, 0) + calls.{{ name }} as bigint) as {{ name }}_index,
        {% endfor %}
        calls.* exclude (source_file, record_number, position, {{ messages | join(', ') }})
    from {{ parsed }} as calls
    inner join {{ records }} as records
        on calls.source_file = records.source_file and calls.record_number = records.record_number
    where records.set_aside_reason is null
{%- endmacro %}

{# A score that is logged as a number of any size, or as true or false. #}
{% macro as_score(text) -%}
    case
        when isfinite(try_cast({{ text }} as double)) then try_cast({{ text }} as double)
        else {{ as_grade(text) }}
    end
{%- endmacro %}
