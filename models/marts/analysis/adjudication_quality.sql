{% set questions = ['q1', 'q2', 'q5'] %}

with counts as (
    select
        collection,
        benchmark_id,
        count(*) as n_items,
        {% for question in questions %}
            count({{ question }}_stable) as n_revoted_{{ question }},
            {{ count_true(question ~ '_stable') }} as n_stable_{{ question }},
        {% endfor %}
        count(*) filter (where automated_collapse_label and no_division is not null) as n_flagged,
        count(*) filter (where no_division and automated_collapse_label is not null)
            as n_no_division,
        count(*) filter (where no_division and automated_collapse_label) as n_flagged_no_division
    from {{ ref('adjudicated_items') }}
    group by collection, benchmark_id
)

select
    collection,
    benchmark_id,
    n_items,
    {% for question in questions %}
        n_revoted_{{ question }},
        n_stable_{{ question }},
        {{ rate_with_interval(
            'judge_stability_' ~ question, 'n_stable_' ~ question, 'n_revoted_' ~ question
        ) }},
    {% endfor %}
    n_flagged,
    n_no_division,
    n_flagged_no_division,
    {{ rate_with_interval('collapse_label_precision', 'n_flagged_no_division', 'n_flagged') }},
    {{ rate_with_interval('collapse_label_recall', 'n_flagged_no_division', 'n_no_division') }}
from counts
order by collection, benchmark_id
