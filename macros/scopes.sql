{# The columns that name a cell. #}
{% macro cell_scope(alias) -%}
    {{ alias }}.collection, {{ alias }}.benchmark_id, {{ alias }}.actor_model, {{ alias }}.arm
{%- endmacro %}

{# The columns that name a contrast. #}
{% macro contrast_scope(alias) -%}
    {{ cell_scope(alias) }}, {{ alias }}.vs_collection, {{ alias }}.vs_arm
{%- endmacro %}

{# The rest of the scope of `figures`, for a row that has no other side. #}
{% macro no_other_side() -%}
    cast(null as string) as vs_collection,
    cast(null as string) as vs_arm,
    cast(null as string) as vs_actor_model
{%- endmacro %}

{# The key of the cell that a row's columns name. An argument stands in for its column. #}
{% macro cell_key(alias=none, collection=none, actor_model=none, arm=none) -%}
    {%- set of = alias ~ '.' if alias else '' -%}
    {{ stable_key([
        collection or of ~ 'collection', of ~ 'benchmark_id', actor_model or of ~ 'actor_model',
        arm or of ~ 'arm',
    ]) }}
{%- endmacro %}

{# The same, but null if the row pools cells or names one that was neither planned nor run. #}
{% macro known_cell_id() -%}
    {%- set key = cell_key(*varargs, **kwargs) -%}
    case when {{ key }} in (select known.cell_id from {{ ref('cells') }} as known) then {{ key }} end
{%- endmacro %}

{% macro known_vs_cell_id(alias) -%}
    {{ known_cell_id(
        alias, collection=alias ~ '.vs_collection', arm=alias ~ '.vs_arm',
        actor_model='coalesce(' ~ alias ~ '.vs_actor_model, ' ~ alias ~ '.actor_model)',
    ) }}
{%- endmacro %}
