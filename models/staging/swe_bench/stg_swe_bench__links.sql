with records as (
    select * from {{ ref('stg_swe_bench__records') }}
    where instance is not null
),

graded as (
    select
        grading,
        instance,
        max(patch) as patch
    from records
    where grading is not null
    group by grading, instance
),

written as (
    select
        output,
        instance,
        arg_min(patch, outline_of) as patch
    from records
    where output is not null
    group by output, instance
),

pairs as (
    select
        graded.grading,
        written.output,
        count(*) filter (where graded.patch = written.patch) as n_same_patches,
        count(*) filter (where graded.patch != written.patch) as n_other_patches
    from graded
    inner join written on graded.instance = written.instance
    group by graded.grading, written.output
),

gradings as (
    select
        grading,
        min(folder) as folder,
        min(name) as name,
        max(model) as model,
        max(run_id) as run_id
    from records
    group by grading
),

outputs as (
    select
        output,
        min(folder) as folder,
        max(name) as name,
        -- As the harness spells it. The predictions have the last word on that.
        replace(arg_min(model, outline_of), '/', '__') as model
    from records
    group by output
),

candidates as (
    select
        pairs.*,
        pairs.n_same_patches > 0 and pairs.n_other_patches = 0 as has_same_patches,
        coalesce(
            gradings.run_id in ({{ last_folder('outputs.folder') }}, outputs.name)
            or ends_with(gradings.name, '.' || {{ last_folder('outputs.folder') }}),
            false
        ) as has_same_name,
        -- How many folders down they lie together.
        {{ count_same_at_start(
            "regexp_extract_all(gradings.folder, '[^/]+')",
            "regexp_extract_all(outputs.folder, '[^/]+')"
        ) }} as depth,
        [cast(has_same_patches as bigint), cast(has_same_name as bigint), depth] as evidence
    from pairs
    inner join gradings on pairs.grading = gradings.grading
    inner join outputs on pairs.output = outputs.output
    where
        (
            gradings.model is null or outputs.model is null
            or starts_with(gradings.name, outputs.model || '.')
        )
        and (has_same_name or pairs.n_other_patches <= pairs.n_same_patches)
),

-- Settled only if each is the other's one best candidate.
ranked as (
    select
        * exclude (evidence),
        count(*) over (partition by grading order by evidence desc) = 1
        and count(*) over (partition by output order by evidence desc) = 1 as is_settled
    from candidates
)

select * from ranked
qualify is_settled or not (
    bool_or(is_settled) over (partition by grading)
    or bool_or(is_settled) over (partition by output)
)
