{# Joins one of our marts to the authors' table of the same rows, once, and counts by `subject`:
   for a column, the values that differ; for `row_...`, the rows that are paired, unpaired or
   repeated. A subject with nothing to count has no row.

   `runs` names the runs to compare. `columns` lists the column names by kind, as intake lands them.
   `known` maps a column to the condition under which a difference in it is a known one. #}
{% macro compare_release_table(table_name, mart, landed, runs, position, columns, known={}) -%}
    {%- set columns = dict(columns, text=['problem_uid', 'arm', 'actor_model'] + columns.text) -%}
    {%- set names = columns.values() | sum(start=[]) -%}
    {%- set key = ['release_root', 'release_benchmark', 'trajectory_key'] + ([position] if position else []) -%}
    with ours as (
        select
            runs.release_root,
            runs.benchmark_id as release_benchmark,
            {#- A message's text may lie outside the warehouse, and its digest is stored. #}
            {{ 'mart.* replace (mart.text_md5 as text)' if columns.long_text == ['text'] else all_columns_digesting('mart', columns.long_text) }}
        from {{ mart }} as mart
        inner join {{ runs }} as runs on mart.trajectory_id = runs.trajectory_id
    ),

    -- Its second reader needs only the keys, which costs less than keeping every column.
    theirs as not materialized (
        select files.release_root, files.benchmark_id as release_benchmark, landed.*
        from {{ landed }} as landed
        inner join {{ ref('stg_roles__release_files') }} as files on landed.source_file = files.source_file
    ),

    -- Null where the values are equal; otherwise whether the difference is a known one.
    paired as (
        select
            {{ key | join(', ') }},
            {%- for kind, of_kind in columns.items() %}{% for name in of_kind %}
            case when {{ release_values_differ(kind, 'ours.' ~ name, 'theirs.' ~ name) }} then {{ 'coalesce(' ~ known[name] ~ ', false)' if name in known else 'false' }} end as {{ name }},
            {%- endfor %}{% endfor %}
            case
                when theirs.source_file is null then 'row_only_ours'
                when ours.trajectory_id is null then 'row_only_theirs'
                else 'row_paired'
            end as pairing,
            false as whole_row
        from ours
        full join theirs using ({{ key | join(', ') }})
    ),

    differences as (
        select
            {{ key | join(', ') }},
            case when subject = 'whole_row' then pairing else subject end as subject,
            is_known
        from {{ unpivot_non_null('paired', names + ['whole_row'], 'subject', 'is_known') }}
        where pairing = 'row_paired' or subject = 'whole_row'
        union all
        select {{ key | join(', ') }}, 'row_repeated' as subject, false as is_known
        from theirs
        group by {{ key | join(', ') }}
        having count(*) > 1
    )

    select
        release_root,
        release_benchmark as benchmark_id,
        '{{ table_name }}' as table_name,
        {{ text_list(names) }} as column_names,
        subject,
        count(*) filter (where is_known) as n_known,
        count(*) filter (where not is_known) as n_other,
        min(case when not is_known and subject != 'row_paired' then concat_ws(' #', trajectory_key{% if position %}, try_cast({{ position }} as bigint){% endif %}) end) as example
    from differences
    group by release_root, release_benchmark, subject
{%- endmacro %}

{# The release keeps times and lists as text, and writes an empty list as null in one column. #}
{% macro release_values_differ(kind, ours, theirs) -%}
    {%- if kind == 'number' -%}
        (cast({{ ours }} as double) is distinct from {{ theirs }})
    {%- elif kind == 'time' -%}
        coalesce({{ ours }} != {{ as_utc_timestamp(theirs) }}, {{ ours }} is not null or {{ theirs }} is not null)
    {%- elif kind == 'list' -%}
        coalesce(coalesce({{ ours }}, {{ text_list([]) }}) != {{ parse_text_list('coalesce(' ~ theirs ~ ", '[]')") }}, true)
    {%- else -%}
        ({{ ours }} is distinct from {{ theirs }})
    {%- endif -%}
{%- endmacro %}
