{{ config(materialized='ephemeral') }}

with scopes as (
    select distinct
        study,
        scope,
        rests_on,
        collection,
        benchmark_id,
        actor_model,
        arm,
        vs_collection,
        vs_arm
    from {{ ref('int_roles_ledger') }}
),

-- A contrast rests on two cells. A null benchmark, actor or arm stands for all of them, and a total
-- may name several arms.
sides as (
    {% for side in ['', 'vs_'] %}
        select
            study,
            scope,
            rests_on,
            {{ side }}collection as collection,  -- noqa: AL09
            benchmark_id,
            actor_model,
            nullif(unnest(split(coalesce({{ side }}arm, ''), ' ')), '') as arm
        from scopes
        where {{ side }}collection is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

release_files as (
    select * from {{ ref('int_roles_release_files') }}
),

needed as (
    select
        sides.study,
        sides.scope,
        sides.rests_on,
        min(case when files.source_file is null then files.path end) as missing_file
    from sides
    inner join release_files as files
        on
            sides.study = files.study
            and sides.rests_on = files.holds
            and sides.collection = files.collection
    where
        coalesce(sides.benchmark_id = files.benchmark_id, true)
        and coalesce({{ has_word('files.actor_models', 'sides.actor_model') }}, true)
        and coalesce({{ has_word('files.arms', 'sides.arm') }}, true)
    group by sides.study, sides.scope, sides.rests_on
),

runs as (
    select
        source_file,
        collection,
        benchmark_id,
        actor_model,
        arm,
        count(*) filter (where gold_normalized is null) as n_without_gold
    from {{ ref('int_runs') }}
    group by source_file, collection, benchmark_id, actor_model, arm
),

contributions as (
    select
        'runs' as rests_on,
        source_file,
        collection,
        benchmark_id,
        -- Another vendor's model of the same name renames the cell, so it counts against it.
        {{ short_model_name('actor_model') }} as actor_model,
        arm,
        n_without_gold
    from runs
    union all
    select
        'votes' as rests_on,
        source_file,
        collection,
        null as benchmark_id,
        null as actor_model,
        null as arm,
        0 as n_without_gold
    from {{ ref('source_files') }}
    where source_format in ('roles_adjudication_keys', 'roles_adjudication_votes') and n_loaded > 0
),

loaded as (
    select
        sides.study,
        sides.scope,
        sides.rests_on,
        min(case when files.source_file is null then contributions.source_file end) as other_file,
        {{ total('contributions.n_without_gold') }} as n_without_gold
    from sides
    inner join contributions
        on sides.rests_on = contributions.rests_on and sides.collection = contributions.collection
    left join release_files as files
        on sides.study = files.study and contributions.source_file = files.source_file
    where
        coalesce(sides.benchmark_id = contributions.benchmark_id, true)
        and coalesce(sides.actor_model = contributions.actor_model, true)
        and coalesce(sides.arm = contributions.arm, true)
    group by sides.study, sides.scope, sides.rests_on
)

select
    scopes.study,
    scopes.scope,
    scopes.rests_on,
    loaded.n_without_gold,
    case
        when needed.scope is null then 'No file is on record as the source of this figure.'
        when needed.missing_file is not null
            then
                'It needs ' || needed.missing_file || ', and no file of its collection has '
                || 'that file''s recorded SHA-256.'
        when loaded.other_file is not null
            then 'It would also count ' || loaded.other_file || ', which is not one of its files.'
    end as file_reason
from scopes
left join needed
    on
        scopes.study = needed.study
        and scopes.scope = needed.scope
        and scopes.rests_on = needed.rests_on
left join loaded
    on
        scopes.study = loaded.study
        and scopes.scope = loaded.scope
        and scopes.rests_on = loaded.rests_on
