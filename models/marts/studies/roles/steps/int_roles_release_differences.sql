{{ config(materialized='ephemeral') }}

with tallies as (
    select * from {{ ref('int_roles_release_tallies') }}
),

tables as (
    select
        release_root,
        benchmark_id,
        table_name,
        column_names,
        {% for fate in ['paired', 'only_ours', 'only_theirs', 'repeated'] %}
            max(case when subject = 'row_{{ fate }}' then n_other else 0 end) as n_{{ fate }},
        {% endfor %}
        min(case when starts_with(subject, 'row_') then example end) as example
    from tallies
    group by release_root, benchmark_id, table_name, column_names
),

-- Where no row has a partner there is nothing to say of each column.
compared_columns as (
    select
        release_root,
        benchmark_id,
        table_name,
        n_paired,
        unnest(column_names) as column_name
    from tables
    where n_paired > 0
)

select
    release_root,
    benchmark_id,
    table_name,
    null as column_name,
    n_paired,
    0 as n_explained,
    n_only_ours + n_only_theirs + n_repeated as n_unexplained,
    example,
    n_only_ours || ' only here, ' || n_only_theirs || ' only in the file, '
    || n_repeated || ' repeated in the file' as unpaired
from tables

union all

select
    compared_columns.release_root,
    compared_columns.benchmark_id,
    compared_columns.table_name,
    compared_columns.column_name,
    compared_columns.n_paired,
    coalesce(tallies.n_known, 0) as n_explained,
    coalesce(tallies.n_other, 0) as n_unexplained,
    tallies.example,
    null as unpaired
from compared_columns
left join tallies
    on
        compared_columns.release_root = tallies.release_root
        and compared_columns.benchmark_id = tallies.benchmark_id
        and compared_columns.table_name = tallies.table_name
        and compared_columns.column_name = tallies.subject
