with listed as (
    select
        count(*) as n_listed,
        count(*) filter (where manifest_status != 'verified') as n_broken,
        {{ name_some("case when manifest_status != 'verified' then source_file end") }} as names,
        {{ name_some("case when manifest_status != 'verified' then manifest_file end") }}
            as manifests
    from {{ ref('source_files') }}
    where manifest_status in ('verified', 'mismatch', 'missing')
    having count(*) > 0
)

{{ check(
    'listed', about='study',
    warn='n_broken > 0',
    summary="{n_broken of n_listed} files that a manifest lists differ from it or are missing.",
    detail=[('warns', "The build went on, so {names} may be missing or changed, with any runs that
        they hold.")],
    advice="Restore the files, or correct {manifests}.",
) }}
