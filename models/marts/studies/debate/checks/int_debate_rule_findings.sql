{% set cell = 'collection, benchmark_id, actor_model, arm' %}
{% set checks = ["'debate_endpoint_flips_sign'", "'debate_tie_rule_flips_sign'"] %}

with cells as (
    select
        ledger.*,
        {{ explode_values(checks, 'string') }} as check_name
    from {{ ref('debate_ledger') }} as ledger
),

-- One rule is changed at a time. To freeze every debate is to undo it, so that gate's net is the
-- debate's own, negated.
alternatives as (
    select
        *,
        case
            when is_chosen_tie_rule then 'debate_endpoint_flips_sign'
            else 'debate_tie_rule_flips_sign'
        end as check_name,
        case
            when is_chosen_tie_rule then 'at round ' || endpoint_round
            else 'with ' || tie_rule || ' ties'
        end as rule,
        case
            when gate = 'always_freeze' then 'corrections less collapses' else 'the net of ' || gate
        end as quantity,
        case when gate = 'always_freeze' then -1 else 1 end as direction
    from {{ ref('debate_rule_sensitivity') }}
    where is_chosen_endpoint != is_chosen_tie_rule
),

changes as (
    select
        {{ cell }},
        check_name,
        count(*) as n_compared,
        count(*) filter (where changes_sign) as n_changed,
        string_agg(
            {{ debate_only("quantity || ' goes from ' || direction * chosen_net || ' to '"
                ~ " || direction * net || ' ' || rule", 'changes_sign') }},
            '; ' order by gate, rule
        ) as changed
    from alternatives
    group by {{ cell }}, check_name
),

-- The paper's replay pools several models' runs, and its sign is the one that is quoted.
cohort as (
    select
        chosen.n,
        chosen.net,
        other.net as other_net
    from {{ ref('debate_cohort_replay') }} as chosen
    inner join {{ ref('debate_cohort_replay') }} as other using (gate, provenance)
    where
        provenance = 'rebuilt'
        and gate = 'r1_majority_changed'
        and chosen.cohort = '1255'
        and other.cohort = '1255_round4'
)

select
    {{ cell }},
    check_name,
    case
        when changes.n_changed > 0 then 'warn'
        when changes.n_changed = 0 then 'ok'
        else 'not_checkable'
    end as status,
    case
        when changes.n_changed > 0
            then {{ message("Over {n_debates:count} debates, {changed}. The conclusion rests on a
                convention: report both, from debate_rule_sensitivity.") }}
        when changes.n_changed = 0
            then {{ message("Over {n_debates:count} debates, none of {n_compared:count} results
                changes sign under another rule.") }}
        when check_name = 'debate_tie_rule_flips_sign'
            then {{ message("The agents' answers were not logged, so ties stay as they were
                stored, whatever debate_tie_rule says.") }}
        else 'These debates log no other endpoint to compare, such as a round past the third.'
    end as message
from cells
left join changes using ({{ cell }}, check_name)

union all by name

select
    'debate_endpoint_flips_sign' as check_name,
    case when sign(net) = sign(other_net) then 'ok' else 'warn' end as status,
    {{ message("On the paper's {n:count} debates, the gate r1_majority_changed nets {net} at round 3
        and {other_net} at the stored endpoint. See debate_cohort_replay.") }} as message
from cohort
