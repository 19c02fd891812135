{% set questions = {
    'q1': 'q1_semantic_redundancy',
    'q2': 'q2_functional_redundancy',
    'q5': 'q5_division_of_labour_present',
} %}

with votes as (
    select
        collection,
        item_id,
        count(*) as n_readable_votes,
        count(*) filter (where q5_division_of_labour_present = 'NO') as n_no_division_votes,
        {% for question, answer in questions.items() %}
            case when count({{ answer }}) > 1 then count(distinct {{ answer }}) = 1 end
                as {{ question }}_stable,
        {% endfor %}
        min_by(q5_division_of_labour_present, vote_number) as first_vote
    from {{ ref('adjudications') }}
    where parse_ok
    group by collection, item_id
)

select
    items.collection,
    items.benchmark_id,
    items.item_id,
    items.trajectory_id,
    items.actor_model,
    items.arm,
    items.problem_uid,
    items.automated_collapse_label,
    coalesce(votes.n_readable_votes, 0) as n_readable_votes,
    votes.n_no_division_votes,
    2 * votes.n_no_division_votes = votes.n_readable_votes as is_tied,
    case
        when 2 * votes.n_no_division_votes = votes.n_readable_votes then votes.first_vote = 'NO'
        else 2 * votes.n_no_division_votes > votes.n_readable_votes
    end as no_division,
    votes.q1_stable,
    votes.q2_stable,
    votes.q5_stable,
    items.transcript,
    {{ known_cell_id('items') }} as cell_id
from {{ ref('int_adjudication_items') }} as items
left join votes on items.collection = votes.collection and items.item_id = votes.item_id
order by items.collection, items.item_id
