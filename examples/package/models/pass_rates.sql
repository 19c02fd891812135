-- Wilson's interval needs independent runs, so this takes the first run of each problem.
select
    cell_id,
    arm,
    sum(final_correct_prereg) as n_correct,
    count(final_correct_prereg) as n,
    {{ function('wilson_low') }}(n_correct, n) as interval_low,
    {{ function('wilson_high') }}(n_correct, n) as interval_high
from {{ ref('trajectories') }}
where replicate = 0
group by cell_id, arm
