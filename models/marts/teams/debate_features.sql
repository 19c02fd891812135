select
    debates.trajectory_id,
    debates.collection,
    debates.benchmark_id,
    debates.actor_model,
    debates.arm,
    debates.cell_id,
    debates.problem_uid,
    debates.replicate,
    debates.basis,
    panels.gold as correct_label,
    debates.endpoint_round,
    debates.transition,
    debates.onset_round,
    debates.initial_right as init_correct,
    debates.final_right as final_correct,
    debates.has_initial_majority and debates.has_final_majority as has_both_majorities,
    debates.init_unanimous,
    round_0.agree_frac as init_agree_frac,
    round_0.parsed_agree_frac as init_parsed_agree_frac,
    debates.r1_has_majority,
    round_1.is_unanimous as r1_unanimous,
    round_1.parsed_agree_frac as r1_parsed_agree_frac,
    round_1.n_flipped as r1_n_flipped_from_init,
    {% for round in [1, 2, 3] %}
        round_{{ round }}.majority_changed as r{{ round }}_majority_changed,
        round_{{ round }}.agree_frac as r{{ round }}_agree_frac,
        round_{{ round }}.is_right as r{{ round }}_majority_correct,
    {% endfor %}
    round_1.n_not_right as r1_n_disagree_with_correct
from {{ ref('int_debates') }} as debates
inner join {{ ref('int_staged_panels') }} as panels on debates.trajectory_id = panels.trajectory_id
{% for round in [0, 1, 2, 3] %}
    left join {{ ref('int_votes') }} as round_{{ round }}
        on
            debates.trajectory_id = round_{{ round }}.trajectory_id
            and debates.tie_rule = round_{{ round }}.tie_rule
            and round_{{ round }}.round_number = {{ round }}
{% endfor %}
where debates.is_chosen
order by debates.source_file, debates.source_line, debates.trajectory_id
