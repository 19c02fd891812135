with slices as (
    select
        benchmark_id,
        slice_name,
        count(*) as n_problems,
        count(*) filter (where one_value != other_value) as n_disputed,
        min(
            case
                when one_value != other_value
                    then
                        {{ quoted('problem_uid', '') }} || ' is both ' || {{ quoted('one_value') }}
                        || ' and ' || {{ quoted('other_value') }}
            end
        ) as example
    from {{ ref('int_problem_labels') }}
    group by benchmark_id, slice_name
),

benchmarks as (
    select
        benchmark_id,
        max({{ ratio('n_disputed', 'n_problems') }}) as worst_share,
        string_agg(
            {{ message('Runs disagree on the {slice_name} of {n_disputed of n_problems} problems:
                {example}.') }},
            ' ' order by slice_name
        ) as accounts
    from slices
    where n_disputed > 0
    group by benchmark_id
)

{{ check(
    'benchmarks', about='benchmark',
    severity='worst_share',
    summary="{accounts}",
    detail="Those problems are in no such slice, for any pair.",
    advice="Spell the labels alike, or take a property of the run out of `slices`.",
) }}
