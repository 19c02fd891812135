{{ config(meta={
    'question': "Do all runs of a problem put it in the same slice?",
}) }}

with slices as (
    select
        benchmark_id,
        slice_name,
        count(*) as n_problems,
        count(*) filter (where one_value != other_value) as n_disputed,
        min(
            case
                when one_value != other_value
                    then {{ message("{problem_uid} is both `{one_value}` and `{other_value}`") }}
            end
        ) as example
    from {{ ref('int_problem_labels') }}
    group by benchmark_id, slice_name
)

select
    benchmark_id,
    'slice_labels_disagree' as check_name,
    'warn' as status,
    max({{ ratio('n_disputed', 'n_problems') }}) as severity,
    string_agg(
        {{ message('Runs disagree on the {slice_name} of {n_disputed of n_problems} problems:
            {example}.') }},
        ' ' order by slice_name
    )
    || ' ' || {{ message("Those problems are in no such slice, for any pair. Spell the labels alike,
        or take a property of the run out of `slices`.") }} as message
from slices
where n_disputed > 0
group by benchmark_id
