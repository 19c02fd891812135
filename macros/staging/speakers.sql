{# Who spoke. Where no agent is named, a reply's role is its agent, and a prompt has none. #}
{% macro agent_of(agent, role) -%}
    coalesce({{ agent }}, case when {{ is_reply(agent, role) }} then {{ role }} end)
{%- endmacro %}

{% macro is_reply(agent, role) -%}
    coalesce({{ is_user(role) }} or {{ is_machinery(agent, role) }}, false) is false
{%- endmacro %}

{% macro is_user(role) -%}
    lower({{ role }}) in ('user', 'human')
{%- endmacro %}

{# Instructions, tools and surroundings take no turn, even under an agent's name. `developer` is
   a role for instructions, unless an agent has it. #}
{% macro is_machinery(agent, role) -%}
    case lower({{ role }})
        when 'developer' then {{ agent }} is null
        else coalesce(lower({{ role }}), '') in (
            'system', 'tool', 'function', 'ipython', 'env', 'environment', 'observation', 'exit',
            'example'
        )
    end
{%- endmacro %}
