with offered as (
    select * from {{ ref('stg_inspect__scorers') }}
),

ranked as (
    select
        offered.*,
        offered.is_continuous and options.at_least is null
        and coalesce(len(options.passes), 0) = 0 as is_score_only,
        coalesce(len(options.scorer) > 0, false) as is_scorer_named,
        coalesce(
            list_position(options.scorer, offered.score_name),
            list_position(options.scorer, offered.scorer)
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
        string_agg(score_name, ', ' order by place, score_name) as score_names
    from offered
    group by source_file
),

results as (
    select
        source_file,
        unnest(results) as result,
        generate_subscripts(results, 1) as position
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
    qualify row_number() over (
        partition by results.source_file
        order by coalesce(results.result.reducer, 'mean') != 'mean', results.position
    ) = 1
),

setups as (
    select
        collection,
        benchmark_id,
        eval_key,
        string_agg(
            case when is_varied then name || '=' || given_value end, ', ' order by tier, name
        ) as setup,
        max(case when name = 'grader' then given_value end) as grader_model,
        max(case when name = 'simulated_user' then given_value end) as user_model
    from {{ ref('stg_inspect__settings') }}
    group by collection, benchmark_id, eval_key
),

headers as (
    select
        headers.*,
        coalesce(
            headers.named_arm,
            case
                when length(setups.setup) <= 80 then setups.setup
                else left(setups.setup, 70) || '… #' || left(md5(setups.setup), 6)
            end,
            'default'
        ) as arm,
        setups.grader_model,
        setups.user_model
    from {{ ref('stg_inspect__headers') }} as headers
    left join setups using (collection, benchmark_id, eval_key)
)

select
    headers.* exclude (headline, results, attempts, settings, scorers, cluster_key),  -- noqa: RF02
    min(headers.cluster_key) over (partition by headers.benchmark_id) as cluster_key,
    coalesce(declared.verdict_budget, headers.attempts) as verdict_budget,
    chosen.scorer,
    headers.scorers[chosen.score_number + 1].options as scorer_options,
    chosen.score_key,
    chosen.score_name,
    chosen.score_number,
    chosen.is_scorer_named,
    chosen.is_binary,
    -- An eval in which every sample died is of the same kind as the others.
    coalesce(
        chosen.is_score_only,
        bool_and(chosen.is_score_only) over (partition by headers.benchmark_id),
        false
    ) as is_score_only,
    choices.n_scores,
    choices.n_scorers,
    choices.score_names,
    claims.header_accuracy,
    claims.header_reducer
from headers
left join chosen on headers.source_file = chosen.source_file
left join choices on headers.source_file = choices.source_file
left join claims on headers.source_file = claims.source_file
left join {{ ref('stg_config__arms') }} as declared on headers.arm = declared.arm
