-- noqa: disable=LT02
{# Each row of `outcomes` once for every fixed gate, with `is_gated`: null if it cannot be told. #}
{% macro debate_gated(outcomes) -%}
    {% set went_on = 'coalesce(endpoint_round > 0, true)' %}
    {% set gates = {
        'always_freeze': 'true',
        'r1_majority_changed':
            went_on ~ ' and r1_majority_changed and coalesce(r1_has_majority, true)',
        'any_r1_flip': went_on ~ ' and r1_n_flipped > 0',
        'disagreement_gate': 'not init_unanimous',
    } %}
    select
        outcomes.*,
        gates.gate,
        gates.gate_order,
        case gates.gate
            {% for gate, condition in gates.items() %}
                when '{{ gate }}' then {{ condition }}
            {% endfor %}
        end as is_gated
    from {{ outcomes }} as outcomes
    cross join (
        {% for gate in gates %}
            select
                '{{ gate }}' as gate,
                {{ loop.index }} as gate_order
            {{ 'union all' if not loop.last }}
        {% endfor %}
    ) as gates
{%- endmacro %}

{# What a gate is worth, from the columns `n`, `n_prevented` and `n_lost`. `utility_w2` is in
   accuracy points when a prevented collapse weighs as much as two lost corrections. #}
{% macro debate_gate_utilities() -%}
    n_prevented - n_lost as net,
    {% for weight in ['0.5', '1', '2', '4', '8'] %}
        {{ ratio('100 * ' ~ debate_gate_net(weight), 'n') }}
            as utility_w{{ weight | replace('.', '_') }},
    {% endfor %}
    {{ ratio('n_lost', 'n_prevented') }} as break_even
{%- endmacro %}

{# What a gate gains, in debates, if a prevented collapse is worth `weight` lost corrections. #}
{% macro debate_gate_net(weight) -%}
    ({{ weight }} * n_prevented - n_lost)
{%- endmacro %}

{# What the learned stump may gate on, in the order in which ties are broken: each feature's
   `name`, or its `value` in a row of `int_debate_cohort_debates`. #}
{% macro debate_stump_features(part) -%}
    {% set changed = 'cast(r1_majority_changed and r1_has_majority as double)' %}
    {% set features = {
        'initial_agreement': 'init_parsed_agree_frac',
        'initial_unanimity': 'cast(init_unanimous as double)',
        'r1_agreement': 'r1_parsed_agree_frac',
        'r1_unanimity': 'cast(r1_unanimous as double)',
        'majority_changed': changed,
        'flips': 'cast(r1_n_flipped as double)',
        'flip_share': 'r1_n_flipped / 3',
        'agreement_gain': 'r1_parsed_agree_frac - init_parsed_agree_frac',
        'changed_times_r1_agreement': changed ~ ' * r1_parsed_agree_frac',
        'changed_times_initial_disagreement': changed ~ ' * (1 - init_parsed_agree_frac)',
        'changed_and_not_unanimous': changed ~ ' * cast(not r1_unanimous as double)',
    } %}
    [{{ "'" ~ features | join("', '") ~ "'" if part == 'name' else features.values() | join(', ') }}]
{%- endmacro %}

{# Whether a stump, given as the columns `direction` and `threshold`, gates a feature's value. #}
{% macro debate_stump_fires(value) -%}
    case direction when '>=' then {{ value }} >= threshold when '<=' then {{ value }} <= threshold
        else false end
{%- endmacro %}

{# Whether a result of a cell's debates changes sign under another `endpoint` or `tie_rule`. #}
{% macro debate_rule_check(rule, unchecked) -%}
    {{ check(
        ref('int_rule_changes'), about='cell', where="changed_rule = '" ~ rule ~ "'",
        status="case when n_changed > 0 then 'warn' when n_changed = 0 then 'ok'
            else 'not_checkable' end",
        summary=[
            ('warns', "Over {n_debates:count} debates, {gravest}."),
            ('n_changed = 0', "Over {n_debates:count} debates, none of {n_compared:count} results
                changes sign under another rule."),
            ('n_debates = 0', "No debate has a known first and last vote."),
            ('n_debates > 0 and n_changed is null', unchecked),
        ],
        detail=[
            ('others is not null', "Also, {others}."),
            ('warns', "The conclusion rests on a convention."),
        ],
        advice="Report both, from `debate_rule_sensitivity`.",
    ) }}
{%- endmacro %}
