{# From cause to effect: an argument of the task may choose the solver, and that its limits. #}
{% set kinds = [
    'argument', 'solver', 'parameter', 'model_argument', 'generation', 'limit', 'measurement',
    'file', 'folder',
] %}

-- The retries, shards and copies of an eval are one set-up, that of its latest log.
with evals as (
    select * from {{ ref('stg_inspect__headers') }}
    qualify row_number() over (
        partition by collection, benchmark_id, eval_key order by created_at desc, source_file asc
    ) = 1
),

listed as (
    select
        source_file,
        are_folders_mapped,
        unnest(settings) as setting
    from evals
),

given as (
    select
        listed.source_file,
        listed.setting.kind,
        listed.setting.name,
        listed.setting.value,
        list_position({{ kinds }}, listed.setting.kind) as tier
    from listed
    where not (listed.setting.kind = 'folder' and listed.are_folders_mapped)
),

names as (
    select
        evals.benchmark_id,
        given.name,
        arg_min(given.kind, given.tier) as kind,
        min(given.tier) as tier
    from given
    inner join evals on given.source_file = evals.source_file
    group by evals.benchmark_id, given.name
),

-- To leave a setting alone is a choice too, so each eval has every setting of its benchmark.
settings as (
    select
        evals.collection,
        evals.benchmark_id,
        evals.eval_key,
        evals.task,
        evals.model,
        names.kind,
        names.tier,
        names.name,
        given.value as given_value,
        -- Evals in sibling folders are two systems if nothing else says why there are two.
        case when names.kind = 'folder' then evals.collection || evals.selection end as siblings,
        bit_xor(md5_number(concat_ws('=', names.name, given.value))) over (
            partition by evals.source_file order by names.tier
            range between unbounded preceding and 1 preceding
        ) as earlier_tiers
    from evals
    inner join names on evals.benchmark_id = names.benchmark_id
    left join given on evals.source_file = given.source_file and names.name = given.name
),

-- A setting tells set-ups apart if it differs between evals that agree on every earlier tier.
varied as (
    select
        benchmark_id,
        name
    from settings
    group by benchmark_id, task, model, earlier_tiers, siblings, name
    having count(distinct given_value) > 1 or count(given_value) between 1 and count(*) - 1
)

select
    * exclude (model, siblings, earlier_tiers),
    coalesce(given_value, case when kind = 'limit' then 'none' else 'default' end) as value,
    (benchmark_id, name) in (select (varied.benchmark_id, varied.name) from varied) as is_varied
from settings
