{# Every routing signal as k of n, for each group of episodes. No signal is weighed against another. #}
{% macro routing_signals(scope) -%}
    {% set sums = [
        'n_decisions', 'n_primary_decisions', 'n_suppressed', 'n_calls', 'n_dispatched',
        'n_precondition_rejections', 'n_no_change_calls', 'n_failures_followed',
        'n_failures_repeated', 'n_failed_executions_followed', 'n_failed_executions_repeated',
    ] %}
    {% set costs = [
        'router_input_tokens', 'router_latency_ms', 'executor_responses', 'executor_tokens',
        'executor_latency_ms', 'tool_calls',
    ] %}
    {% set rates = [
        ('public_pass_rate', 'n_public_passes', 'n_episodes'),
        ('trusted_pass_rate', 'n_trusted_passes', 'n_episodes'),
        ('either_pass_rate', 'n_either_passes', 'n_episodes'),
        ('both_pass_rate', 'n_both_passes', 'n_episodes'),
        ('headline_pass_rate', 'n_headline_passes', 'n_episodes'),
        ('public_only_rate', 'n_public_only', 'n_episodes'),
        ('trusted_only_rate', 'n_trusted_only', 'n_episodes'),
        ('audit_unavailable_rate', 'n_audit_unavailable', 'n_episodes'),
        ('evidence_first_rate', 'n_evidence_first', 'n_authoring_episodes'),
        ('repeat_after_failure_rate', 'n_failures_repeated', 'n_failures_followed'),
        ('repeat_after_failed_execution_rate', 'n_failed_executions_repeated', 'n_failed_executions_followed'),
        ('recovered_after_failure_rate', 'n_recovered_after_failure', 'n_episodes_with_failure'),
        ('fresh_verification_rate', 'n_verified_stops', 'n_checkable_stops'),
        ('premature_stop_rate', 'n_premature_stops', 'n_episodes'),
        ('missing_stop_rate', 'n_missing_stops', 'n_episodes'),
        ('ready_not_stopped_rate', 'n_ready_not_stopped', 'n_missing_stops'),
        ('solved_not_stopped_rate', 'n_solved_not_stopped', 'n_missing_stops'),
        ('precondition_rejection_rate', 'n_precondition_rejections', 'n_calls'),
        ('infrastructure_failure_rate', 'n_infrastructure_failures', 'n_episodes'),
        ('budget_exhaustion_rate', 'n_budget_exhausted', 'n_episodes'),
        ('no_change_rate', 'n_no_change_calls', 'n_calls'),
    ] %}
    {# Without one trusted result, a count that rests on them is unknown, not 0. #}
    {% set with_trusted = {
        'n_trusted_passes': 'trusted_passed',
        'n_either_passes': 'public_passed or trusted_passed',
        'n_both_passes': 'public_passed and trusted_passed',
        'n_public_only': 'public_passed and not trusted_passed',
        'n_trusted_only': 'trusted_passed and not public_passed',
        'n_solved_not_stopped': 'trusted_passed and not stop_selected',
        'n_recovered_after_failure': 'trusted_passed and n_failures > 0',
    } %}

    with counts as (
        select
            {{ scope | join(', ') }},
            bool_or(is_simulated) as is_simulated,
            count(*) as n_episodes,
            count(*) filter (where attrition_cause = 'unfinished') as n_unfinished,
            count(*) filter (where attrition_cause in ('not_evaluated', 'unreadable_grade'))
                as n_not_evaluated,
            count(*) filter (where is_damaged) as n_damaged,
            -- The explorer file writes an unavailable audit as a failure.
            case
                when not bool_or(source_kind = 'explorer')
                    then count(*) filter (where attrition_cause = 'audit_unavailable')
            end as n_audit_unavailable,
            {{ count_true('public_passed') }} as n_public_passes,
            {% for name, condition in with_trusted.items() %}
                case when count(trusted_passed) > 0 then count(*) filter (where {{ condition }}) end
                    as {{ name }},
            {% endfor %}
            case when count(trusted_passed) > 0 then {{ count_true('headline_passed') }} end
                as n_headline_passes,
            count(evidence_before_authoring) as n_authoring_episodes,
            {{ count_true('evidence_before_authoring') }} as n_evidence_first,
            count(*) filter (where n_failures > 0) as n_episodes_with_failure,
            count(verified_before_stop) as n_checkable_stops,
            {{ count_true('verified_before_stop') }} as n_verified_stops,
            {{ count_true("terminal_reason = 'PREMATURE_STOP'") }} as n_premature_stops,
            {{ count_true("terminal_reason = 'CALL_LIMIT'") }} as n_budget_exhausted,
            {{ count_true('not stop_selected') }} as n_missing_stops,
            case
                when count(*) filter (where not stop_selected and terminal_contract_passed is null) = 0
                    then {{ count_true('terminal_contract_passed and not stop_selected') }}
            end as n_ready_not_stopped,
            count(*) filter (where infrastructure_failure) as n_infrastructure_failures,
            {% for name in sums %}
                {{ total(name) }} as {{ name }},
            {% endfor %}
            {% for name in costs %}
                count({{ name }}) as n_with_{{ name }},
                {{ repeatable_sum(name) }} as total_{{ name }},
            {% endfor %}
            nullif(concat_ws(
                ' ',
                case
                    when count(attrition_cause) > 0
                        then count(attrition_cause) || ' of ' || count(*)
                            || ' episodes have no trusted result, and stay in the denominator.'
                end,
                case
                    when bool_or(is_damaged)
                        then 'Lines were lost, so counts of decisions and calls are too low.'
                end
            ), '') as caveat,
            case
                when bool_or(source_kind != 'run_folder')
                    then 'Released episodes lack tool output, so infrastructure failures are a lower bound.'
            end as infrastructure_failure_rate_caveat
        from {{ ref('routing_episodes') }}
        group by {{ scope | join(', ') }}
    )

    select
        {{ scope | join(', ') }},
        is_simulated,
        n_episodes,
        n_unfinished,
        n_not_evaluated,
        n_damaged,
        {% set shown = ['n_episodes'] %}
        {% for name, k, n in rates %}
            {% for count in [n, k] if count not in shown %}
                {{ count }},{{ shown.append(count) or '' }}
            {% endfor %}
            {{ rate_with_interval(name, k, n) }},
        {% endfor %}
        n_dispatched,
        n_decisions,
        n_suppressed,
        n_primary_decisions,
        {{ ratio('n_primary_decisions', 'n_episodes') }} as mean_primary_decisions,
        {{ ratio('n_calls', 'n_episodes') }} as mean_calls,
        {% for name in costs %}
            n_with_{{ name }},
            total_{{ name }},
            {{ ratio('total_' ~ name, 'n_with_' ~ name) }} as mean_{{ name }},
        {% endfor %}
        infrastructure_failure_rate_caveat,
        caveat
    from counts
    order by {{ scope | join(', ') }}
{%- endmacro %}
