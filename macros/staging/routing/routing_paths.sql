{# Raw lines name neither their run nor their packet, so both come from the path. A folder ends in
   a slash, and is empty at the top. #}

{% macro routing_folder_of(file) -%}
    regexp_replace({{ file }}, '[^/]*$', '')
{%- endmacro %}

{% macro routing_run_folder(episode_folder) -%}
    regexp_replace({{ episode_folder }}, '(episodes/)?[^/]*/$', '')
{%- endmacro %}

{% macro routing_folder_name(folder) -%}
    nullif(regexp_replace(regexp_replace({{ folder }}, '/$', ''), '^.*/', ''), '')
{%- endmacro %}
