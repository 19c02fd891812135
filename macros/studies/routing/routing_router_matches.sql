{# Whether a router's name has the pattern as a whole word, so that `sol` is not found in `solver`. #}
{% macro routing_router_matches(router, pattern) -%}
    regexp_matches(lower({{ router }}), '(^|[^a-z0-9])' || {{ pattern }} || '($|[^a-z0-9])')
{%- endmacro %}
