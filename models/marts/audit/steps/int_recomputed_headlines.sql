with headlines as (
    select
        * replace (coalesce(value, numerator / nullif(denominator, 0)) as value),
        row_number() over (order by source_file, arm, run_id, score_name, slice_value)
            as headline_id
    from {{ ref('int_staged_headlines') }}
),

-- Each kind of scope is a join on equal keys, so that a cell with many headlines stays cheap.
{% set scopes = {
    'run_file': 'runs.source_file = headlines.run_file',
    'run_id': 'runs.run_id = headlines.run_id and headlines.run_file is null',
    'cell': 'coalesce(headlines.run_file, headlines.run_id) is null',
} %}
covered as (
    {% for condition in scopes.values() %}
        select
            headlines.headline_id,
            headlines.score_name,
            headlines.slice_name,
            headlines.slice_value,
            runs.trajectory_id,
            runs.problem_uid,
            runs.grade
        from headlines
        inner join {{ ref('int_runs') }} as runs using (collection, benchmark_id, actor_model, arm)
        where {{ condition }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

measured as (
    select
        covered.headline_id,
        covered.problem_uid,
        case when covered.score_name is null then covered.grade else scores.value end as value
    from covered
    left join {{ ref('scores') }} as scores
        on covered.trajectory_id = scores.trajectory_id and covered.score_name = scores.score_name
    left join {{ ref('run_labels') }} as slices
        on
            covered.trajectory_id = slices.trajectory_id
            and covered.slice_name = slices.name
            and slices.kind = 'slice'
    where covered.slice_value is not distinct from slices.value
),

problems as (
    select
        headline_id,
        count(*) as n_runs,
        count(value) as n_measured,
        coalesce({{ sorted_sum('value') }}, 0) as total
    from measured
    group by headline_id, problem_uid
),

counts as (
    select
        headline_id,
        {{ total('n_runs') }} as n_runs,
        {{ total('n_measured') }} as n_measured,
        {{ sorted_sum('total') }} as total,
        {{ sorted_sum('total / n_runs') }} / count(*) as problem_mean_of_all,
        {{ sorted_sum('total / nullif(n_measured, 0)') }}
        / nullif(count(*) filter (where n_measured > 0), 0) as problem_mean_of_measured
    from problems
    group by headline_id
),

means as (
    select
        headlines.* exclude (tolerance),  -- noqa: RF02
        counts.* exclude (headline_id),  -- noqa: RF02
        coalesce(headlines.tolerance, 1e-6 * greatest(abs(headlines.value), 1)) as tolerance,
        counts.total / counts.n_runs as mean_of_all,
        counts.total / nullif(counts.n_measured, 0) as mean_of_measured
    from headlines
    left join counts on headlines.headline_id = counts.headline_id
),

-- Here an ungraded run is a wrong one, and a run without a score is in no mean of that score.
own as (
    select
        *,
        case when score_name is null then mean_of_all else mean_of_measured end as recomputed,
        case when score_name is null then problem_mean_of_all else problem_mean_of_measured end
            as problem_mean
    from means
)

select
    *,
    case
        when value is null or recomputed is null then null
        when abs(value - recomputed) <= tolerance then 'agrees'
        when abs(value - problem_mean) <= tolerance then 'agrees_by_problem'
        when
            least(abs(value - mean_of_measured), abs(value - problem_mean_of_measured)) <= tolerance
            then 'leaves_out_ungraded'
        when least(abs(value - mean_of_all), abs(value - problem_mean_of_all)) <= tolerance
            then 'counts_unscored_as_zero'
        when abs(value - total / nullif(denominator, 0)) <= tolerance then 'other_denominator'
        when denominator not in (n_runs, n_measured) then 'other_runs'
        else 'unexplained'
    end as agreement
from own
