{# From cause to effect: an argument of the task may choose the solver, and that its limits. #}
{% set kinds = [
    'argument', 'solver', 'parameter', 'model_argument', 'generation', 'limit', 'measurement',
    'file', 'folder', 'other',
] %}

-- The retries, shards and copies of an eval are one set-up, that of its latest log.
with evals as (
    select * from {{ ref('stg_inspect__headers') }}
    qualify row_number() over (
        partition by collection, benchmark_id, eval_key order by created_at desc, source_file asc
    ) = 1
),

setups as (
    select
        source_file as setup_id,
        benchmark_id as family,
        collection,
        benchmark_id,
        eval_key,
        task,
        model,
        selection,
        list_transform(
            list_filter(
                settings, lambda one: not (one['kind'] = 'folder' and are_folders_mapped)
            ),
            lambda one: struct_insert(one, tier := list_position({{ kinds }}, one['kind']))
        ) as settings
    from evals
),

-- Evals in sibling folders are two systems if nothing else says why there are two.
compared as (
    {{ compared_settings(
        'setups',
        alike="setups.task, setups.model,
            case when names.kind = 'folder' then setups.collection || setups.selection end",
    ) }}
)

select
    collection,
    benchmark_id,
    eval_key,
    task,
    kind,
    tier,
    name,
    value as given_value,
    coalesce(value, case when kind = 'limit' then 'none' else 'default' end) as value,
    is_varied
from compared
