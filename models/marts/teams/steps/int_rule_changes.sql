-- One rule is changed at a time. To freeze every debate is to undo it, so that gate's net is the
-- debate's own, negated.
with alternatives as (
    select
        *,
        case when is_chosen_tie_rule then 'endpoint' else 'tie_rule' end as changed_rule,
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
        cell_id,
        changed_rule,
        count(*) filter (where changes_sign) as n_changed,
        {% for name, test in [('of_debate', '='), ('of_gates', '!=')] %}
            string_agg(
                quantity || ' goes from ' || direction * chosen_net || ' to ' || direction * net
                || ' ' || rule,
                '; ' order by gate, rule
            ) filter (where changes_sign and gate {{ test }} 'always_freeze') as {{ name }},
        {% endfor %}
        count(*) as n_compared
    from alternatives
    group by cell_id, changed_rule
)

select
    {{ cell_scope('ledger') }},
    rules.changed_rule,
    ledger.n_debates,
    ledger.n_recounted,
    changes.n_compared,
    changes.n_changed,
    coalesce(changes.of_debate, changes.of_gates) as gravest,
    case when changes.of_debate is not null then changes.of_gates end as others
from {{ ref('debate_ledger') }} as ledger
cross join (values ('endpoint'), ('tie_rule')) as rules (changed_rule)
left join changes
    on ledger.cell_id = changes.cell_id and rules.changed_rule = changes.changed_rule
