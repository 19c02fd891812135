select
    items.collection,
    items.benchmark_id,
    items.item_id,
    votes.repetition_index,
    items.trajectory_id,
    items.trajectory_key,
    items.problem_uid,
    items.arm,
    items.actor_model,
    items.run_id,
    items.config_version,
    items.trajectory_correct,
    items.automated_collapse_label,
    votes.judge_model,
    votes.judge_temperature,
    votes.rubric_version,
    votes.rubric_sha256_12,
    votes.prompt_sha256_12,
    votes.judged_at_utc,
    votes.raw_judge_output,
    votes.judge_error,
    votes.parse_ok,
    votes.q1_semantic_redundancy,
    votes.q2_functional_redundancy,
    votes.q3_new_information,
    votes.q4_answer_influence,
    votes.q5_division_of_labour_present,
    votes.judge_reason,
    votes.source_file,
    votes.source_line,
    row_number() over (
        partition by votes.collection, votes.item_id
        order by votes.source_file, votes.record_number
    ) as vote_number,
    {{ known_cell_id('items') }} as cell_id
from {{ ref('int_staged_adjudication_votes') }} as votes
inner join {{ ref('int_adjudication_items') }} as items
    on votes.collection = items.collection and votes.item_id = items.item_id
order by items.collection, items.item_id, vote_number
