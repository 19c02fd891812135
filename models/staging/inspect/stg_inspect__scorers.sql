with final_scores as (
    select
        *,
        row_number() over (partition by source_file, record_number order by position) as place
    from {{ ref('stg_inspect__logged_scores') }}
    where is_final
),

-- A sample that lacks a scorer moves the later ones up, so the last place is the true one.
offered as (
    select
        source_file,
        scorer,
        score_key,
        score_name,
        max(score_number) as score_number,
        max(place) as place,
        count(logged_value) as n_values,
        count(value) as n_numbers,
        count(*) filter (where is_word and value is not null) as n_words,
        min(case when value not in (0, 1) then value end) as least_fraction,
        max(case when value not in (0, 1) then value end) as greatest_fraction
    from final_scores
    group by source_file, scorer, score_key, score_name
    -- A sample that was left unscored has one bare NaN, even where the others have an object.
    qualify
        score_key is not null or n_values > 0
        or count(*) over (partition by source_file, scorer) = 1
)

select
    offered.source_file,
    offered.scorer,
    offered.score_key,
    offered.score_name,
    offered.score_number,
    offered.place,
    -- What a score is, is settled over the benchmark, so that it is the same in every arm.
    min(offered.place) over score as score_order,
    sum(offered.n_numbers) over score > 0 as is_numeric,
    sum(offered.n_words) over score > 0 as is_in_words,
    count(offered.least_fraction) over score = 0 as is_binary,
    -- One negative value among passes and fails is a code for a failure, not a scale.
    not is_in_words and coalesce(
        max(offered.greatest_fraction) over score > 0
        or min(offered.least_fraction) over score < max(offered.greatest_fraction) over score,
        false
    ) as is_continuous
from offered
inner join {{ ref('stg_inspect__headers') }} as headers
    on offered.source_file = headers.source_file
window score as (partition by headers.benchmark_id, offered.score_name)
