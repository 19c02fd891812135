{# A dbt variable, unless `rolecall.yml` gives another value under `settings`. #}
{% macro setting(name, type='double') -%}
    {{ given_setting(name, type, "'" ~ var(name) ~ "'") }}
{%- endmacro %}

{% macro given_setting(name, type, otherwise='null') -%}
    (
        select cast(coalesce(max({{ json_text('config.record', "'settings/" ~ name ~ "'") }}), {{ otherwise }}) as {{ type }})
        from {{ ref('stg_config__file') }} as config
    )
{%- endmacro %}
