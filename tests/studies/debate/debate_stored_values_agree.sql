{{ config(severity='warn') }}

select
    source_file,
    source_line,
    'the feature row contradicts its trace, which was used' as fault
from {{ ref('stg_debate__records') }}
where contradicts_trace

union all

select
    source_file,
    source_line,
    'the stored flip rate is not that of the replies, which were used' as fault
from {{ ref('debate_probes') }}
where abs(stored_flip_rate - flip_rate) > 1e-3

union all

select
    debates.source_file,
    debates.source_line,
    'compared as text, the numeric answer is graded otherwise than was stored' as fault
from {{ ref('stg_debate__debates') }} as debates
inner join {{ ref('int_vote_outcomes') }} as outcomes
    on debates.trajectory_id = outcomes.trajectory_id
where
    debates.stored_final_majority = outcomes.final_majority
    and debates.stored_final_right != outcomes.final_right
    and outcomes.is_chosen
    and not regexp_matches(debates.correct_label, '^[A-J]$')
