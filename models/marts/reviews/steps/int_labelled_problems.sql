with runs as (
    select
        cell_id,
        problem_uid,
        measure,
        trusted_value,
        -- An ungraded run is a fail in the judge's rate, and so it is here.
        coalesce(judge_value, case when measure = 'pass' then 0 end) as judge_value
    from {{ ref('trusted_grades') }}
),

labels as (
    select
        cell_id,
        problem_uid,
        measure,
        count(*) as n_trusted_runs,
        {{ sorted_sum('trusted_value') }} / count(*) as trusted,
        {{ sorted_sum('judge_value') }} / count(*) as checked
    from runs
    where judge_value is not null
    group by cell_id, problem_uid, measure
),

labelled as (
    select
        cell_id,
        problem_uid,
        measure,
        coalesce('cluster ' || problems.cluster_id, 'problem ' || problem_uid) as unit_id,
        problems.n_measured,
        problems.mean as judged,
        labels.checked,
        labels.trusted,
        labels.n_trusted_runs,
        problems.benchmark_id
    from {{ ref('problem_measures') }} as problems
    semi join {{ ref('int_trusted_grades') }} using (benchmark_id, measure)
    left join labels using (cell_id, problem_uid, measure)
),

-- Problems weigh alike, and a draw of runs favours the most repeated.
leaning as (
    select
        cell_id,
        measure
    from labelled
    group by cell_id, measure
    having
        avg(n_measured) filter (where trusted is not null) > 1.05 * avg(n_measured)
        and corr(n_measured, cast(trusted is not null as double)) * sqrt(count(*)) > 1.5
)

-- There a label stands for the problems that ran as often, which is right for either draw.
select
    labelled.*,
    case
        when leaning.cell_id is null then 1
        else
            count(*) over peers / nullif(count(labelled.trusted) over peers, 0)
            * count(labelled.trusted) over cell / count(*) over cell
    end as label_weight
from labelled
left join leaning on labelled.cell_id = leaning.cell_id and labelled.measure = leaning.measure
window
    cell as (partition by labelled.cell_id, labelled.measure),
    peers as (partition by labelled.cell_id, labelled.measure, labelled.n_measured)
