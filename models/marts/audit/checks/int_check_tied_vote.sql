{{ config(meta={
    'question': "Did the judge's votes have a majority?",
    'needs': "a judge's readable votes",
}) }}

with votes as (
    select
        collection,
        benchmark_id,
        arm,
        count(*) as n_items,
        count(*) filter (where is_tied) as n_tied,
        count(*) filter (where no_division and not is_tied) / count(*) as lowest_rate,
        count(*) filter (where no_division or is_tied) / count(*) as highest_rate
    from {{ ref('adjudicated_items') }}
    where no_division is not null
    group by collection, benchmark_id, arm
)

select
    collection,
    benchmark_id,
    arm,
    'tied_vote' as check_name,
    case when n_tied > 0 then 'warn' else 'ok' end as status,
    concat_ws(
        ' ',
        {{ message("The judge's votes are tied on {n_tied of n_items} items.") }},
        case
            when n_tied > 0
                then {{ message("The order of the file decides those, so `no_division_rate` could
                    be anything from {lowest_rate:percent} to {highest_rate:percent}. Collect
                    another vote on the rows of `adjudicated_items` where `is_tied`.") }}
        end
    ) as message
from votes
