with misfits as (
    select string_agg(message, ' ' order by message) as message
    from {{ source('mapped', 'mapping_misfits') }}
),

graded_by_gold as (
    select
        {{ cell_scope('runs') }},
        count(*) as n_runs,
        count(*) filter (
            where golds.readable_gold is null and runs.ungraded_cause is null
        ) as n_without,
        count(*) filter (where golds.lack_to_grade = 'unreadable_gold') as n_unreadable
    from {{ ref('stg_mapped__records') }} as runs
    inner join {{ ref('stg_mapped__golds') }} as golds using (source_file, record_number)
    where runs.is_last_attempt and golds.gold_grades is not null
    group by all
),

matches as (
    select
        runs.benchmark_id,
        count(distinct runs.problem_uid) as n_problems,
        bool_or(golds.answer_is_gold) as is_met,
        bool_or(runs.trajectory_id in (
            select answers.trajectory_id from {{ ref('stg_mapped__answers') }} as answers
            where answers.answer = answers.gold
        )) as is_met_by_an_agent
    from {{ ref('stg_mapped__records') }} as runs
    inner join {{ ref('stg_mapped__golds') }} as golds using (source_file, record_number)
    where
        runs.ungraded_cause is null
        and golds.gold_grades is not null
        and golds.readable_gold is not null
    group by runs.benchmark_id
)

{{ check(
    'misfits', about='study', name='mapping_misfit',
    where='exists (select 1 from ' ~ ref('stg_mapped__records') ~ ')',
    warn='message is not null',
    summary=[('warns', "{message}"), ('not warns', "Every key of the mapping finds its field.")],
) }}
union all by name
{{ check(
    'graded_by_gold', about='cell', name='runs_without_gold', where='n_without > 0',
    severity='n_without / n_runs', cause="'gold'",
    summary="{n_without of n_runs} runs have no gold answer to be graded by. They count as wrong, so
        its accuracy is understated.",
    detail=[
        ('n_unreadable > 0', "{n_unreadable:count} have one that no answer could equal, such as a
            fraction under `answers: number`, a list where no answer is one, or an option's
            position where the answers are letters."),
        "The tables of debates and votes leave them out.",
    ],
    advice="Supply their gold, or quote the accuracy of the graded runs.",
) }}
union all by name
{{ check(
    'matches', about='benchmark', name='gold_never_met',
    where='n_problems >= 10 and (is_met or is_met_by_an_agent) is not true',
    summary="On {n_problems:count} problems, not one answer equals its gold answer.",
    detail="Every run counts as wrong, but the two may only be written differently.",
    advice="Run `rolecall build --dry-run` to see how answers are read.",
) }}
union all by name
select * from {{ ref('stg_mapped__duplicate_findings') }}
union all by name
select * from {{ ref('stg_mapped__record_findings') }}
union all by name
select * from {{ ref('stg_mapped__plan_findings') }}
union all by name
select * from {{ ref('stg_mapped__verdict_findings') }}
