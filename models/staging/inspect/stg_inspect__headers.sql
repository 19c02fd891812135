{{ config(materialized='ephemeral') }}

{% set shape = {
    'eval_id': 'string', 'run_id': 'string', 'task_id': 'string', 'created': 'string',
    'task': 'string', 'task_version': 'string', 'task_args': 'string', 'model': 'string',
    'solver': 'string', 'status': 'string', 'attempts': 'double', 'n_sample_ids': 'double',
    'epochs': 'double', 'total_samples': 'double',
    'headline': {'scorer': 'string', 'score': 'string'},
    'results': [{'name': 'string', 'scorer': 'string', 'reducer': 'string', 'accuracy': 'double'}],
} %}
{% set labels = ['collection', 'benchmark', 'actor', 'arm'] %}

with logs as (
    {{ inspect_items('headers', shape) }}
),

mapped as (
    select
        logs.source_file,
        logs.logged,
        {% for name in labels %}
            {{ inspect_label('options.' ~ name) }} as {{ name }},
            options.{{ name }}.source as {{ name }}_source,
        {% endfor %}
        {{ first_group('logs.source_file', "'^([^/]+)/'") }} as top_folder
    from logs
    cross join {{ ref('stg_inspect__options') }} as options  -- noqa: AL05
)

select
    mapped.source_file,
    coalesce(
        mapped.collection,
        case
            -- A folder that names the arm, say, is not a collection as well.
            {% for name in labels[1:] %}
                when mapped.{{ name }}_source = 'path' and mapped.{{ name }} = mapped.top_folder
                    then null
            {% endfor %}
            else mapped.top_folder
        end,
        'default'
    ) as collection,
    {{ label_or_unknown('coalesce(mapped.benchmark, mapped.logged.task)') }} as benchmark_id,
    {{ label_or_unknown('coalesce(mapped.actor, mapped.logged.model)') }} as actor_model,
    coalesce(mapped.arm, 'default') as arm,
    nullif(
        concat_ws(
            ' and ',
            {% for name in labels %}
                case
                    when mapped.{{ name }}_source is not null and mapped.{{ name }} is null
                        then '{{ name }}'
                end{{ ',' if not loop.last }}
            {% endfor %}
        ),
        ''
    ) as unmatched_labels,
    mapped.logged.task,
    mapped.logged.task_version,
    mapped.logged.task_args,
    mapped.logged.model,
    mapped.logged.solver,
    mapped.logged.status,
    coalesce(mapped.logged.eval_id, mapped.logged.run_id) as run_id,
    -- Inspect gives a retry a new eval id and keeps the task id, so this is what a repeat changes.
    concat_ws(
        ' ', coalesce(mapped.logged.task_id, mapped.source_file),
        mapped.logged.task, mapped.logged.model
    ) as eval_key,
    {{ as_utc_timestamp('mapped.logged.created') }} as created_at,
    {{ as_integer('mapped.logged.attempts') }} as attempts,
    coalesce(
        {{ as_integer('mapped.logged.n_sample_ids * coalesce(mapped.logged.epochs, 1)') }},
        {{ as_integer('mapped.logged.total_samples') }}
    ) as n_planned,
    mapped.logged.headline,
    mapped.logged.results
from mapped
