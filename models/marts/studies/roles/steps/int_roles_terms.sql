{{ config(materialized='ephemeral') }}

{% set authors = message("Chih-Hsuan Yang, Xinyang Li, Rajeev Thakur and Feng Yan, Beyond Division
    of Labor (2026)") %}

with texts as (
    select * from {{ source('roles_release', 'release_texts') }}
),

-- Simulated runs reuse the benchmarks' ids, and hold nothing of theirs.
loaded as (
    select distinct
        texts.release_root,
        runs.benchmark_id
    from {{ ref('trajectories') }} as runs
    inner join texts on starts_with(runs.source_file, texts.release_root)
    where
        runs.source_format = 'roles'
        and not runs.is_simulated
        and texts.name = 'LICENSES/registry.json'
),

registries as (
    select
        release_root,
        source_file,
        {{ parse_json('text', {
            'release': 'string',
            'derived_artifact_license': {'license_id': 'string', 'covers': 'string'},
            'model_generated_text': {'note': 'string'},
            'upstream_sources': [{
                'benchmark_id': 'string', 'source_dataset': 'string', 'source_url': 'string',
                'license_id': 'string', 'training_use_policy': 'string', 'obligation': 'string',
            }],
        }) }} as registry
    from texts
    where
        name = 'LICENSES/registry.json' and release_root in (select loaded.release_root from loaded)
),

upstream as (
    select
        registries.release_root,
        registries.source_file,
        unnest(registries.registry.upstream_sources) as entry
    from registries
)

-- A notice is named after its data set, as MIT-SciBench.txt is, or after its licence alone.
select
    loaded.benchmark_id,
    'the problems and answers of ' || loaded.benchmark_id as covers,
    upstream.entry.license_id as licence,
    upstream.entry.source_dataset as credit,
    upstream.entry.source_url as url,
    upstream.entry.obligation as conditions,
    upstream.entry.training_use_policy as use_policy,
    upstream.source_file as stated_in,
    notices.name as notice_file,
    notices.text as notice
from upstream
inner join loaded
    on
        upstream.release_root = loaded.release_root
        and upstream.entry.benchmark_id = loaded.benchmark_id
left join texts as notices
    on
        upstream.release_root = notices.release_root
        and ends_with(notices.name, '.txt')
        and (
            contains(lower(notices.name), lower(loaded.benchmark_id))
            or contains(lower(notices.name), lower(upstream.entry.source_dataset))
            or notices.name = 'LICENSES/' || upstream.entry.license_id || '.txt'
        )

union all by name

select
    registries.source_file as stated_in,
    'the structure of the Roles release, and its adjudication' as covers,
    registries.registry.derived_artifact_license.license_id as licence,
    {{ authors }} as credit
from registries
where licence is not null

union all by name

select
    'the published figures of the Roles study' as covers,
    {{ authors }} as credit,
    'https://github.com/ChihHsuan-Yang/AAMAS2027-AgentProtocols' as url
from {{ ref('int_roles_ledger') }}
where study = 'roles'
group by study

union all by name

select
    registries.source_file as stated_in,
    'the text that models wrote in the Roles release' as covers,
    coalesce(
        registries.registry.model_generated_text.note, 'Each provider''s terms govern it.'
    ) as conditions
from registries
