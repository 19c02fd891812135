{{ config(meta={
    'question': "Are the files those that the manifest lists?",
}) }}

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

select
    'manifest_mismatch' as check_name,
    case when n_broken > 0 then 'warn' else 'ok' end as status,
    concat_ws(
        ' ',
        {{ message("{n_broken of n_listed} files that a manifest lists differ from it or are
            missing.") }},
        case
            when n_broken > 0
                then {{ message("The build went on, so {names} may be missing or changed, with any
                    runs that they hold. Restore the files, or correct {manifests}.") }}
        end
    ) as message
from listed
