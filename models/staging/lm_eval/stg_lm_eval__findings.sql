with files as (
    select
        {{ cell_scope('setups') }},
        count(*) as n_tasks,
        count(*) filter (where tasks.samples_file is null) as n_bare,
        {{ name_some('case when tasks.samples_file is null then tasks.task end') }} as bare_tasks,
        {{ name_some('case when tasks.results_file is null then tasks.samples_file end') }}
            as lone_files
    from {{ ref('stg_lm_eval__tasks') }} as tasks
    inner join {{ ref('stg_lm_eval__setups') }} as setups on tasks.setup_id = setups.setup_id
    group by {{ cell_scope('setups') }}
),

rates as (
    select
        {{ cell_scope('runs') }},
        scores.score_name,
        split_part(scores.score_name, ',', 1) as metric,
        bool_or(scores.decides_pass) as decides_pass,
        count(scores.value) as n_scored,
        count(*) filter (where scores.value = 1) as n_passed,
        {{ message("{score_name} passes {n_passed of n_scored}") }} as account,
        {{ ratio('n_passed', 'n_scored') }} as rate,
        list_has_any(
            string_split({{ setting('lm_eval_pass', 'string') }}, ' '),
            string_split(scores.score_name, ',') || [scores.score_name]
        ) as is_named
    from {{ ref('stg_lm_eval__trajectories') }} as runs
    left join {{ ref('stg_lm_eval__scores') }} as scores
        on runs.trajectory_id = scores.trajectory_id and scores.range_high = 1
    group by {{ cell_scope('runs') }}, scores.score_name
),

choices as (
    select
        {{ cell_scope('rates') }},
        {{ name_some('case when rates.decides_pass then rates.score_name end') }} as chosen,
        {{ name_some('case when rates.n_scored > 0 then rates.account end', 4) }} as accounts,
        bool_or(rates.is_named and rates.decides_pass) as is_named,
        -- Then the filter, and not the model, is the likely cause of most failures.
        bool_or(
            others.n_passed >= 2 * rates.n_passed + {{ setting('attrition_gap_runs') }}
            and others.rate - rates.rate > {{ setting('smallest_effect') }}
            and not rates.is_named
        ) as is_too_strict
    from rates
    left join rates as others
        on
            ({{ cell_scope('rates') }}, rates.metric) = ({{ cell_scope('others') }}, others.metric)
            and rates.decides_pass
    group by {{ cell_scope('rates') }}
)

select
    {{ cell_scope('choices') }},
    'lm_eval_pass' as check_name,
    case
        when choices.chosen = '' then 'not_checkable'
        when choices.is_too_strict then 'warn'
        else 'ok'
    end as status,
    case
        when choices.chosen = ''
            then {{ message("No metric that is 0 or 1 for each document grades this eval as it does
                the others, so no accuracy is given. Any other metric is compared as a score.") }}
        else concat_ws(
            ' ',
            {{ message("A pass is {chosen}. Here {accounts}.") }},
            case when choices.is_too_strict then 'Another filter finds far more right answers.' end,
            case
                when choices.is_named then null
                when {{ setting('lm_eval_pass', 'string') }} = 'auto'
                    then 'Choose with the setting `lm_eval_pass`.'
                else 'The setting `lm_eval_pass` names none of them.'
            end
        )
    end as message
from choices

union all

select
    {{ cell_scope('files') }},
    'lm_eval_no_samples' as check_name,
    'warn' as status,
    {{ message("{n_bare} of {n_tasks} tasks have results and no samples ({bare_tasks}). Nothing can
        be counted from an average. Copy the samples files, or run with --log_samples.") }}
        as message
from files
where files.n_bare > 0

union all

select
    {{ cell_scope('files') }},
    'lm_eval_no_results' as check_name,
    'not_checkable' as status,
    {{ message("No results file has the stamp of {lone_files}, so the model, its settings and the
        number of documents are not known. Put it beside the samples.") }} as message
from files
where files.lone_files != ''
