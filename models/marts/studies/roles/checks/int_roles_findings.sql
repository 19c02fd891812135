with parity as (
    select
        *,
        concat_ws('.', table_name, column_name) as subject,
        case
            when status = 'differs' and column_name is null
                then {{ message("{table_name} has other rows ({note}; first {example})") }}
            when status = 'differs'
                then {{ message("{subject} differs in {n_unexplained} of {n_compared} rows (first
                    {example})") }}
            when status = 'unreadable'
                then concat_ws(', ', source_file, column_name) || ': ' || note
        end as problem,
        case when status = 'not_compared' then {{ message("{subject}, because {note}") }} end
            as omission,
        case when n_explained > 0 then {{ message("{subject} in {n_explained} ({note})") }} end
            as explanation
    from {{ ref('release_parity') }}
    -- Somebody's own `data/trajectories.parquet` is not the release's.
    where exists (
        select 1 from {{ ref('source_files') }} as files
        where files.source_format = 'roles'
    )
),

ranked as (
    select
        *,
        row_number() over (
            partition by collection, benchmark_id
            order by problem is null, status = 'differs', column_name is not null, subject, problem
        ) as problem_rank
    from parity
),

scopes as (
    select
        collection,
        benchmark_id,
        count(problem) as n_problems,
        string_agg(case when problem_rank <= 3 then problem end, '; ' order by problem_rank)
            as problems,
        coalesce('; and ' || nullif(greatest(count(problem) - 3, 0), 0) || ' more', '') as others,
        string_agg(omission, '; ' order by subject, source_file) as not_compared,
        string_agg(explanation, '; ' order by subject) as explained,
        case when explained is null then '' else ', known differences apart' end as apart,
        coalesce({{ total('case when column_name is null then n_compared end') }}, 0) as n_rows,
        count(case when column_name is null then n_compared end) as n_tables
    from ranked
    group by collection, benchmark_id
),

-- A Roles release is told by its file names, so that a copy with other bytes counts too.
releases_without_tables as (
    select distinct
        files.collection,
        known.benchmark_id
    from {{ ref('source_files') }} as files
    inner join {{ ref('roles_release_files') }} as known
        on
            regexp_replace(files.collection, '^.*/', '') = known.collection
            and regexp_replace(files.source_file, '^.*/', '')
            = regexp_replace(known.path, '^.*/', '')
    left join scopes
        on files.collection = scopes.collection and known.benchmark_id = scopes.benchmark_id
    where known.has_tables and files.source_format = 'roles' and scopes.collection is null
)

{{ check(
    'scopes', about=['collection', 'benchmark_id'], name='release_parity',
    status="case
        when n_problems > 0 then 'warn'
        when not_compared is not null or n_rows = 0 then 'not_checkable'
        else 'ok'
    end",
    summary=[
        ('warns', "The authors' Parquet tables do not agree with the traces: {problems}{others}."),
        ('not warns and n_rows > 0', "All {n_rows} rows of {n_tables} of the authors' Parquet tables
            agree with ours in every column{apart}."),
        ('not warns and n_rows = 0', "No row of the authors' Parquet tables was compared."),
    ],
    detail=[
        ('warns', "Figures from their tables and from this warehouse may differ."),
        ('explained is not null', "Rows with a known difference: {explained}."),
        ('not_compared is not null', "Not compared: {not_compared}."),
    ],
    advice=[
        "See the release_parity table, and fetch the release again if a file was changed.",
        ('not_compared is not null', "`rolecall fetch roles` gets the whole release."),
    ],
) }}

union all by name

{{ check(
    'releases_without_tables', about=['collection', 'benchmark_id'], name='release_parity',
    status="'not_checkable'",
    summary="The folder has none of the authors' Parquet tables for this benchmark under data/, so
        no row was compared.",
    advice=[('true', "For the real release, `rolecall fetch roles` gets them.")],
) }}
