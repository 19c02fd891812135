{% set shape = {
    'eval_id': 'string', 'run_id': 'string', 'task_id': 'string', 'created': 'string',
    'task': 'string', 'task_version': 'string', 'task_args': 'string', 'model': 'string',
    'solver': 'string', 'status': 'string', 'attempts': 'double', 'n_sample_ids': 'double',
    'epochs': 'double', 'total_samples': 'double',
    'path': 'string', 'shard': 'string', 'merged_logs': ['string'], 'selection': 'string',
    'n_stopped_early': 'bigint', 'harness_version': 'string', 'cluster': 'string',
    'settings': [{'kind': 'string', 'name': 'string', 'value': 'string'}],
    'scorers': [{'name': 'string', 'options': 'string'}],
    'headline': {'scorer': 'string', 'score': 'string'},
    'results': [{'name': 'string', 'scorer': 'string', 'reducer': 'string', 'accuracy': 'double'}],
} %}
{% set labels = ['collection', 'benchmark', 'actor', 'arm'] %}

with logs as (
    {{ inspect_items('headers', shape) }}
),

ledgers as (
    select
        logs.source_file,
        logs.logged.task_id,
        unnest(logs.logged.merged_logs) as shard_name
    from logs
),

-- A shard is a part of the eval that it was merged into, or will be.
shards as (
    select
        logs.source_file,
        min(ledgers.task_id) as task_id
    from logs
    inner join ledgers
        on
            regexp_replace(logs.source_file, '^.*/', '') = ledgers.shard_name
            or (logs.logged.shard is not null and logs.logged.path = ledgers.source_file)
    group by logs.source_file
),

mapped as (
    select
        logs.source_file,
        logs.logged,
        {% for name in labels %}
            {{ named_label(
                'options.' ~ name, 'logs.logged',
                json_text('logs.logged.task_args', 'options.' ~ name ~ '.text')
            ) }} as {{ name }},
            options.{{ name }}.source as {{ name }}_source,
        {% endfor %}
        coalesce(
            shards.task_id,
            case when logs.logged.shard is not null then logs.logged.path end,
            logs.logged.task_id,
            logs.source_file
        ) as task_id,
        coalesce(
            logs.logged.shard, case when shards.task_id is not null then logs.logged.task_id end
        ) as shard
    from logs
    left join shards on logs.source_file = shards.source_file
    cross join {{ ref('stg_inspect__options') }} as options  -- noqa: AL05
)

select
    mapped.source_file,
    {{ named_collection('mapped.logged', 'mapped.{}_source', 'mapped.{}') }} as collection,
    {{ label_or_unknown('coalesce(mapped.benchmark, mapped.logged.task)') }} as benchmark_id,
    {{ label_or_unknown('coalesce(mapped.actor, mapped.logged.model)') }} as actor_model,
    mapped.arm as named_arm,
    (
        coalesce(mapped.collection_source, mapped.arm_source) is not null
        or coalesce(mapped.benchmark_source = 'path' or mapped.actor_source = 'path', false)
    ) as are_folders_mapped,
    {{ unmatched_labels('mapped.{}_source', 'mapped.{}') }} as unmatched_labels,
    mapped.logged.task,
    mapped.logged.task_version,
    mapped.logged.model,
    mapped.logged.status,
    coalesce(mapped.logged.eval_id, mapped.logged.run_id) as run_id,
    -- Inspect gives a retry a new eval id and keeps the task id, so this is what a repeat changes.
    concat_ws(' ', mapped.task_id, mapped.logged.task, mapped.logged.model) as eval_key,
    mapped.shard,
    len(mapped.logged.merged_logs) > 0 as is_merged,
    {{ as_utc_timestamp('mapped.logged.created') }} as created_at,
    {{ as_integer('mapped.logged.attempts') }} as attempts,
    coalesce(
        {{ as_integer('mapped.logged.n_sample_ids * coalesce(mapped.logged.epochs, 1)') }},
        {{ as_integer('mapped.logged.total_samples') }}
    ) - mapped.logged.n_stopped_early as n_planned,
    mapped.logged.n_stopped_early,
    mapped.logged.selection,
    mapped.logged.harness_version,
    mapped.logged.cluster as cluster_key,
    mapped.logged.settings,
    mapped.logged.scorers,
    mapped.logged.headline,
    mapped.logged.results
from mapped
