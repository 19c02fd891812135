{% set name = {'outline_of': 'string', 'folder': 'string', 'stem': 'string', 'stamp': 'string'} %}
{% set shape = dict(name, **{
    'task': 'string', 'task_group': 'string', 'model': 'string', 'seeds': 'string',
    'n_planned': 'double', 'filters': ['string'],
    'settings': [{'name': 'string', 'value': 'string'}],
    'scores': [{
        'name': 'string', 'headline': 'double', 'aggregation': 'string',
        'higher_is_better': 'boolean', 'group_headline': 'double',
    }],
}) %}

with results as (
    select * from ({{ outlines(source('lm_eval_landing', 'lm_eval_results'), shape) }})
    where outline_of is not null
),

sample_files as (
    select distinct
        source_file,
        folder,
        stem,
        stamp
    from ({{ outlines(source('lm_eval_landing', 'lm_eval_samples'), name) }})
    where outline_of is not null
),

-- Before version 0.4.3 there is no stamp, and the name starts with the model's arguments.
matched as (
    select
        sample_files.*,
        results.source_file as results_file,
        results.record_number
    from sample_files
    left join results
        on
            sample_files.stem = 'samples_' || results.task
            and sample_files.stamp = results.stamp
            or (
                coalesce(sample_files.stamp, results.stamp) is null
                and sample_files.folder = results.folder
                and ends_with(sample_files.stem, '_' || results.task)
            )
    qualify row_number() over (
        partition by sample_files.source_file
        order by
            sample_files.folder = results.folder desc, length(results.task) desc,
            results.source_file asc
    ) = 1
),

tasks as (
    select
        results.source_file as results_file,
        results.record_number,
        results.source_line,
        matched.source_file as samples_file,
        coalesce(results.folder, matched.folder) as folder,
        coalesce(results.stamp, matched.stamp) as stamp,
        coalesce(results.task, regexp_replace(matched.stem, '^samples_', '')) as task,
        results.task_group,
        -- The harness names a folder after the model.
        {{ label_or_unknown(
            'coalesce(results.model, replace(' ~ last_folder('matched.folder') ~ ", '__', '/'))"
        ) }} as model,
        results.seeds,
        {{ as_integer('results.n_planned') }} as n_planned,
        results.filters,
        results.settings,
        results.scores
    from results
    full join matched
        on
            results.source_file = matched.results_file
            and results.record_number = matched.record_number
)

select
    * exclude (task_group),
    -- A task that one eval ran alone and another in its group is in the same benchmark.
    coalesce(min(task_group) over (partition by task), task) as benchmark_id,
    {{ stable_key(['coalesce(results_file, folder)', 'stamp', 'benchmark_id']) }} as setup_id
from tasks
