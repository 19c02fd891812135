{# One row per `keys` and tie rule, from rows of `seat` and `answer`. Unparsed answers do not
   vote. Ties are ordered explicitly, because an engine's `mode` breaks them as it pleases. #}
{% macro majorities(answers, keys) -%}
    with answer_groups as (
        select
            {{ keys | join(', ') }},
            answer,
            count(*) as n_seats,
            count(answer) as n_votes,
            min(seat) as first_seat,
            answer is not null
            and count(answer) = max(count(answer)) over (partition by {{ keys | join(', ') }})
                as is_leading
        from {{ answers }}
        group by {{ keys | join(', ') }}, answer
    ),

    tallies as (
        select
            {{ keys | join(', ') }},
            {{ total('n_seats') }} as n_agents,
            {{ total('n_votes') }} as n_parsed,
            count(answer) as n_distinct_answers,
            max(n_seats) as largest_group,
            max(n_votes) as largest_parsed_group,
            list(answer) filter (where is_leading) as leaders,
            count(*) filter (where is_leading) > 1 as is_tie,
            min_by(answer, case when is_leading then first_seat end) as first_seen
        from answer_groups
        group by {{ keys | join(', ') }}
    )

    select
        tallies.*,
        tie_rules.tie_rule,
        case
            when tie_rules.tie_rule = 'first_seen' or not tallies.is_tie then tallies.first_seen
            -- A right answer is spelt as its gold is, so its spelling must not decide.
            when tie_rules.tie_rule = 'alphabetic'
                then list_min(list_transform(
                    tallies.leaders, lambda leader: [{{ answer_key('leader') }}, leader]
                ))[2]
        end as majority
    from tallies
    cross join ({{ tie_rules() }}) as tie_rules
{%- endmacro %}

{% macro tie_rules() -%}
    select 'alphabetic' as tie_rule
    union all
    select 'first_seen' as tie_rule
    union all
    select 'strict' as tie_rule
{%- endmacro %}

{# The ledger's cell. Null if either end is unknown. #}
{% macro debate_transition(initial_right, final_right) -%}
    case
        when ({{ initial_right }}) and ({{ final_right }}) then 'preserved'
        when ({{ initial_right }}) and not ({{ final_right }}) then 'collapse'
        when not ({{ initial_right }}) and ({{ final_right }}) then 'correction'
        when not ({{ initial_right }}) and not ({{ final_right }}) then 'unrepaired'
    end
{%- endmacro %}

{# Such a run is in no rate of votes. A run that is ungraded for another cause is a failure. #}
{% macro lacks_gold() -%}
    coalesce(attrition_cause in ('no_gold', 'unreadable_gold', 'no_correct_label'), false)
{%- endmacro %}

{# The binomial coefficient, as a double. #}
{% macro choose(n, k) -%}
    round(exp(lgamma({{ n }} + 1) - lgamma({{ k }} + 1) - lgamma({{ n }} - ({{ k }}) + 1)))
{%- endmacro %}
