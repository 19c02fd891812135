{# Each total, with the part of it that a tool's own count may leave out. #}
{% set figures = {
    'input_tokens': 'coalesce(cached_input_tokens, 0) + coalesce(cache_write_tokens, 0)',
    'output_tokens': 'coalesce(reasoning_tokens, 0)',
    'cost_usd': '0',
} %}

with sums as (
    select
        trajectory_id,
        party = 'team' as is_team,
        count(*) as n_calls,
        {% for name, optional in figures.items() %}
            {{ repeatable_sum(name) if name == 'cost_usd' else total(name) }} as {{ name }},
            bool_and({{ name }} is not null or is_unmetered) as has_all_{{ name }},
            sum({{ optional }}) as optional_{{ name }},
        {% endfor %}
        bool_or(cost_usd is null and input_tokens is not null) as has_unpriced_call
    from {{ ref('model_calls') }}
    group by trajectory_id, party = 'team'
),

runs as (
    select
        runs.*,
        team,  -- noqa: RF02
        others,  -- noqa: RF02
        coalesce(runs.lacks_calls or runs.actor_calls > team.n_calls, false) as is_partial,
        {% for name in figures %}
            runs.{{ name }} < 0.99 * (team.{{ name }} - team.optional_{{ name }})
                as is_short_{{ name }},
        {% endfor %}
        -- A cost that is just that of the calls with a price leaves out those without one.
        team.has_unpriced_call and runs.cost_usd <= team.cost_usd + 1e-9 as is_cost_of_some
    from {{ ref('int_runs') }} as runs
    left join sums as team on runs.trajectory_id = team.trajectory_id and team.is_team
    left join sums as others on runs.trajectory_id = others.trajectory_id and not others.is_team
    where
        coalesce(
            team.n_calls,
            others.n_calls,
            {% for name in figures %}
                runs.{{ name }},
                runs.other_{{ name }},
            {% endfor %}
            runs.actor_calls
        ) is not null
)

select
    runs.trajectory_id,
    runs.cell_id,
    case
        when not runs.is_partial and runs.team.n_calls > 0 then runs.team.n_calls
        else runs.actor_calls
    end as actor_calls,
    {% for name in figures %}
        case
            when not runs.is_partial and runs.team.has_all_{{ name }} and runs.team.{{ name }} >= 0
                then runs.team.{{ name }}
            when runs.is_short_{{ name }} {{ 'or runs.is_cost_of_some' if name == 'cost_usd' }}
                then null
            else runs.{{ name }}
        end as {{ name }},
        coalesce(
            nullif(runs.other_{{ name }}, 0),
            case when runs.others.has_all_{{ name }} then runs.others.{{ name }} end
        ) as other_{{ name }},
        runs.{{ name }} as stated_{{ name }},
        runs.team.{{ name }} as summed_{{ name }},
        -- A stated 0 is a harness that did not count, and contradicts nothing.
        runs.{{ name }} > 0 and (
            runs.is_short_{{ name }}
            or (
                not runs.is_partial and runs.team.has_all_{{ name }}
                and runs.{{ name }} > 1.01 * runs.team.{{ name }}
            )
        ) as contradicts_{{ name }},
    {% endfor %}
    runs.actor_calls as stated_actor_calls,
    runs.team.n_calls as summed_actor_calls,
    not runs.is_partial and runs.actor_calls between 1 and runs.team.n_calls - 1
        as contradicts_actor_calls
from runs
