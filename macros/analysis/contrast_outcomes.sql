{# A run's score, 1 or 0, on each outcome of the seed `contrast_outcomes`; null where the outcome
   does not apply to it. `matched_to` is the run of X with which it is paired, if there is one. #}
{% macro outcome_score(outcome, run, shared_budget, matched_to=none) -%}
    case {{ outcome }}
        when 'final' then {{ run }}.final_correct_prereg
        when 'asgraded' then case when {{ run }}.graded then {{ run }}.final_correct_asgraded end
        when 'first_pass' then {{ run }}.first_pass_correct
        when 'recovery'
            then case when {{ run }}.first_pass_wrong then {{ run }}.final_correct_prereg end
        when 'equal_budget_recovery' then {{ recovered_within(run, shared_budget) }}
        when 'rescored_recovery'
            then case
                when {{ run }}.first_pass_wrong
                    then {{ run }}.final_correct_prereg + cast({{ run }}.f18_under_credited as bigint)
            end
        {% if matched_to %}
            when 'matched_recovery' then {{ recovered_within(run, matched_to ~ '.submissions') }}
        {% endif %}
    end
{%- endmacro %}
