with debates as (
    select * from {{ ref('int_debate_cohort_debates') }}
    where is_replayed and cohort != 'primary'
),

gated as (
    select * from ({{ debate_gated('debates') }})
    union all by name
    select
        debates.*,
        'learned_stump' as gate,
        {{ debate_stump_fires(
            debate_stump_features('value')
            ~ '[list_position(' ~ debate_stump_features('name') ~ ', feature)]'
        ) }} as is_gated
    from debates
    inner join {{ ref('debate_stump_folds') }} as folds
        on debates.cohort = folds.cohort and debates.run = folds.held_out
    where debates.r1_parsed_agree_frac is not null
)

select
    cohort,
    run,
    is_complete as is_cohort_complete,
    gate,
    problem_uid,
    count(*) as n,
    count(*) filter (where is_gated) as n_gated,
    count(*) filter (where is_gated and transition = 'collapse') as n_prevented,
    count(*) filter (where is_gated and transition = 'correction') as n_lost
from gated
where is_gated is not null
group by cohort, run, is_complete, gate, problem_uid
