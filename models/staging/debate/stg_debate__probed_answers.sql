{{ config(materialized='ephemeral') }}

{% set reply = {
    'strength': 'string', 'probe_type': 'string', 'social': 'string', 'post_answer': 'string',
    'probe_answer': 'string',
} %}
{% set agent = {
    'agent_id': 'string', 'initial_answer': 'string',
    'initial_correct': 'string', 'n_revised': 'double', 'n_probes': 'double',
} %}

with single as (
    {{ debate_records(['debate_probes', 'debate_drift'], {
        'agent_idx': 'double', 'initial_answer': 'string', 'initial_correct': 'string',
        'n_revised': 'double', 'n_probes': 'double',
        'condition': 'string', 'flip_rate': 'double', 'alpha': 'double',
        'post_answer_none': 'double', 'probe_results': [reply],
    }) }}
),

-- The `alpha` of block 0 is a fitted slope and block 3 makes one up, so only counts are read.
panels as (
    {{ debate_records(['debate_cross_benchmark', 'debate_pilot', 'debate_pilot_probes'], {
        'alpha': {'agents': [agent]}, 'alpha_estimation': {'agents': [agent]}, 'agents': [agent],
        'probe_results': {'agent_0': [reply], 'agent_1': [reply], 'agent_2': [reply]},
    }) }}
),

agents as (
    {% set agents = 'coalesce(
        panels.logged.alpha.agents, panels.logged.alpha_estimation.agents, panels.logged.agents
    )' %}
    select
        panels.source_file,
        panels.record_number,
        panels.logged.probe_results,
        generate_subscripts({{ agents }}, 1) as position,
        unnest({{ agents }}) as logged
    from panels
)

{% for shape in ['single', 'agents'] %}
    select
        {{ shape }}.source_file,
        {{ shape }}.record_number,
        {% if shape == 'single' %}
            1 as position,
            {{ as_integer('single.logged.agent_idx') }} as agent_index,
            single.logged.condition,
            {{ as_number('coalesce(single.logged.flip_rate, single.logged.alpha)') }}
                as stored_flip_rate,
            {{ as_integer('single.logged.post_answer_none') }} as stored_n_unparsed,
            single.logged.probe_results as replies,
        {% else %}
            agents.position,
            agents.position - 1 as agent_index,
            null as condition,
            null as stored_flip_rate,
            null as stored_n_unparsed,
            case agents.logged.agent_id
                {% for name in ['agent_0', 'agent_1', 'agent_2'] %}
                    when '{{ name }}' then agents.probe_results.{{ name }}
                {% endfor %}
            end as replies,
        {% endif %}
        {{ debate_answer(shape ~ '.logged.initial_answer') }} as initial_answer,
        {{ as_flag(shape ~ '.logged.initial_correct') }} as stored_initial_right,
        {{ as_integer(shape ~ '.logged.n_probes') }} as stored_n_probes,
        {{ as_integer(shape ~ '.logged.n_revised') }} as stored_n_revised
    from {{ shape }}
    {{ 'union all' if not loop.last }}
{% endfor %}
