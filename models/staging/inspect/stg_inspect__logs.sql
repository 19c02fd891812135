with final_scores as (
    select
        source_file,
        scorer,
        score_key,
        score_name,
        score_number,
        row_number() over (partition by source_file, record_number order by position) as place
    from {{ ref('stg_inspect__scores') }}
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
        max(place) as place
    from final_scores
    group by source_file, scorer, score_key, score_name
),

ranked as (
    select
        offered.*,
        coalesce({{ list_size('options.scorer') }} > 0, false) as is_scorer_named,
        coalesce(
            {{ place_in_list('options.scorer', 'offered.score_name') }},
            {{ place_in_list('options.scorer', 'offered.scorer') }}
        ) as named_place,
        coalesce(
            headers.headline.scorer = offered.scorer
            and headers.headline.score = coalesce(offered.score_key, offered.scorer),
            false
        ) as is_headline
    from offered
    inner join {{ ref('stg_inspect__headers') }} as headers
        on offered.source_file = headers.source_file
    cross join {{ ref('stg_inspect__options') }} as options
),

chosen as (
    select * from ranked
    where named_place is not null or not is_scorer_named
    qualify row_number() over (
        partition by source_file
        order by named_place asc, is_headline desc, place asc, score_name asc
    ) = 1
),

choices as (
    select
        source_file,
        count(*) as n_scores,
        count(distinct scorer) as n_scorers,
        {{ join_in_order('score_name', 'place, score_name', ', ') }} as score_names
    from offered
    group by source_file
),

results as (
    select
        source_file,
        {{ explode('results') }} as result,
        {{ explode_positions('results') }} as position
    from {{ ref('stg_inspect__headers') }}
),

claims as (
    select
        results.source_file,
        results.result.accuracy as header_accuracy,
        results.result.reducer as header_reducer
    from results
    left join chosen on results.source_file = chosen.source_file
    where
        chosen.source_file is null
        or (
            results.result.name = coalesce(chosen.score_key, chosen.scorer)
            and (chosen.score_key is null or results.result.scorer = chosen.scorer)
        )
    qualify row_number() over (partition by results.source_file order by results.position) = 1
)

select
    headers.* exclude (headline, results, attempts),  -- noqa: RF02
    coalesce(declared.verdict_budget, headers.attempts) as verdict_budget,
    chosen.scorer,
    chosen.score_key,
    chosen.score_name,
    chosen.score_number,
    chosen.is_scorer_named,
    choices.n_scores,
    choices.n_scorers,
    choices.score_names,
    claims.header_accuracy,
    claims.header_reducer
from {{ ref('stg_inspect__headers') }} as headers
left join chosen on headers.source_file = chosen.source_file
left join choices on headers.source_file = choices.source_file
left join claims on headers.source_file = claims.source_file
left join {{ ref('stg_config__arms') }} as declared on headers.arm = declared.arm
