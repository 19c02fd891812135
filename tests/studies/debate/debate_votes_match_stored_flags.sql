with outcomes as (
    select * from {{ ref('int_debates') }}
    where transition is not null
),

-- Any known rule will do: the writers break ties differently, and the authors' rebuild rewrites
-- later traces to round 3.
readings as (
    select
        debates.trajectory_id,
        debates.source_file,
        debates.source_line,
        debates.arm,
        outcomes.transition,
        coalesce(
            debates.stored_initial_right != outcomes.initial_right
            or debates.stored_final_right != outcomes.final_right
            or debates.stored_initial_majority != outcomes.initial_majority
            or debates.stored_final_majority != outcomes.final_majority
            or debates.stored_collapsed != (outcomes.transition = 'collapse')
            or debates.stored_corrected != (outcomes.transition = 'correction'),
            false
        ) as differs
    from {{ ref('stg_debate__debates') }} as debates
    inner join outcomes on debates.trajectory_id = outcomes.trajectory_id
    where
        -- The rule by which the authors match numeric answers is not public.
        regexp_matches(coalesce(debates.correct_label, ''), '^[A-J1-9]?$')
        and debates.benchmark_id != 'gsm8k'
        and coalesce(outcomes.endpoint, 3) = 3
)

select
    source_file,
    source_line,
    arm,
    min(transition) as recounted_as
from readings
group by trajectory_id, source_file, source_line, arm
having bool_and(differs)
