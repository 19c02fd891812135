with listed as (
    select
        setup_id,
        task,
        results_file,
        samples_file,
        n_planned,
        unnest(scores) as score
    from {{ ref('stg_lm_eval__tasks') }}
),

-- Only a mean over documents can be had again from the lines.
logged as (
    select
        source_file,
        filter_name,
        unnest(scores) as score
    from {{ ref('stg_lm_eval__lines') }}
    where set_aside_reason is null
),

means as (
    select distinct
        logged.source_file as samples_file,
        logged.score.metric || ',' || logged.filter_name as score_name
    from logged
    where logged.score.value is not null
),

headlines as (
    select
        listed.setup_id,
        listed.results_file as source_file,
        listed.samples_file as run_file,
        listed.score.name as score_name,
        listed.score.headline as value,
        listed.n_planned as denominator,
        null as note
    from listed
    inner join means
        on listed.samples_file = means.samples_file and listed.score.name = means.score_name
    where listed.score.aggregation in ('mean', 'nanmean')

    union all

    select
        listed.setup_id,
        min(listed.results_file) as source_file,
        null as run_file,
        listed.score.name as score_name,
        min(listed.score.group_headline) as value,
        {{ total('listed.n_planned') }} as denominator,
        case
            when
                count(distinct listed.n_planned) > 1
                and abs(avg(listed.score.headline) - value) < 1e-6
                then 'It weighs the tasks of the group equally, whatever their size.'
        end as note
    from listed
    left join means
        on listed.samples_file = means.samples_file and listed.score.name = means.score_name
    where listed.score.group_headline is not null
    group by listed.setup_id, listed.score.name
    having count(means.score_name) > 0 and bool_and(listed.score.aggregation = 'mean')
)

select
    {{ cell_scope('setups') }},
    setups.run_id,
    headlines.* exclude (setup_id)  -- noqa: RF02
from headlines
inner join {{ ref('stg_lm_eval__setups') }} as setups on headlines.setup_id = setups.setup_id
