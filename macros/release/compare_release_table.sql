{# Joins one of our marts to the authors' table of the same rows, once, and gives a row of counts
   for each column. The row whose `column_name` is null counts the rows that have no partner.

   `runs` names the runs to compare. `columns` lists the column names by kind, as intake lands them.
   `known` maps a column to the condition under which a difference in it is a known one. #}
{% macro compare_release_table(table_name, mart, landed, runs, position, columns, known={}) -%}
    {% set columns = dict(columns, text=['problem_uid', 'arm', 'actor_model'] + columns.text) %}
    {% set key = ['trajectory_key'] + ([position] if position else []) %}
    {% set counts = [] %}
    with ours as (
        select
            runs.release_root,
            runs.benchmark_id as compared_benchmark_id,
            {% for name in key %}
                mart.{{ name }},
            {% endfor %}
            {% for kind, names in columns.items() %}
                {% for name in names %}
                    {% if kind == 'long_text' %}
                        md5(mart.{{ name }}) as {{ name }},
                    {% elif kind == 'number' %}
                        cast(mart.{{ name }} as double) as {{ name }},
                    {% else %}
                        mart.{{ name }},
                    {% endif %}
                {% endfor %}
            {% endfor %}
            true as is_there
        from {{ mart }} as mart
        inner join {{ runs }} as runs on mart.trajectory_id = runs.trajectory_id
    ),

    theirs as (
        select
            files.release_root,
            files.benchmark_id as compared_benchmark_id,
            landed.*,
            true as is_there
        from {{ landed }} as landed
        inner join {{ ref('stg_release__files') }} as files
            on landed.source_file = files.source_file
    ),

    repeats as (
        select
            release_root,
            compared_benchmark_id,
            {{ total('n_copies - 1') }} as n_repeated,
            min(row_key) as first_repeated
        from (
            select
                release_root,
                compared_benchmark_id,
                concat_ws(' #', trajectory_key{% if position %}, try_cast({{ position }} as bigint){% endif %}) as row_key,
                count(*) as n_copies
            from theirs
            group by release_root, compared_benchmark_id, {{ key | join(', ') }}
            having count(*) > 1
        ) as copies
        group by release_root, compared_benchmark_id
    ),

    paired as (
        select
            coalesce(ours.release_root, theirs.release_root) as release_root,
            coalesce(ours.compared_benchmark_id, theirs.compared_benchmark_id)
                as compared_benchmark_id,
            concat_ws(
                ' #',
                coalesce(ours.trajectory_key, theirs.trajectory_key)
                {% if position %}
                    , coalesce(ours.{{ position }}, try_cast(theirs.{{ position }} as bigint))
                {% endif %}
            ) as row_key,
            {% for kind, names in columns.items() %}
                {% for name in names %}
                    -- 0 is equal, 1 a known difference and 2 any other.
                    case
                        when ours.is_there is null or theirs.is_there is null then null
                        when {{ is_same_value(kind, 'ours.' ~ name, 'theirs.' ~ name) }} then 0
                        when {{ known.get(name, 'false') }} then 1
                        else 2
                    end as {{ name }},
                {% endfor %}
            {% endfor %}
            ours.is_there as is_ours,
            theirs.is_there as is_theirs
        from ours
        full join theirs
            on
                ours.release_root = theirs.release_root
                and ours.compared_benchmark_id = theirs.compared_benchmark_id
                {% for name in key %}
                    and ours.{{ name }} = theirs.{{ name }}
                {% endfor %}
    ),

    counted as (
        select
            release_root,
            compared_benchmark_id,
            {% for name in columns.values() | sum(start=[]) %}
                {{ count_where(name ~ ' = 1') }} as {{ name }}_known,
                {{ count_where(name ~ ' = 2') }} as {{ name }}_other,
                min(case when {{ name }} = 2 then row_key end) as {{ name }}_example,
                {% set _ = counts.append({
                    'column_name': "'" ~ name ~ "'",
                    'n_explained': name ~ '_known',
                    'n_unexplained': name ~ '_other',
                    'example': name ~ '_example',
                }) %}
            {% endfor %}
            {{ count_where('is_ours and is_theirs') }} as n_paired,
            {{ count_where('is_theirs is null') }} as n_only_ours,
            {{ count_where('is_ours is null') }} as n_only_theirs,
            min(case when is_ours is null or is_theirs is null then row_key end) as first_unpaired
        from paired
        group by release_root, compared_benchmark_id
    )

    select
        counted.release_root,
        counted.compared_benchmark_id as benchmark_id,
        '{{ table_name }}' as table_name,
        counted.n_paired,
        counted.n_only_ours,
        counted.n_only_theirs,
        coalesce(repeats.n_repeated, 0) as n_repeated,
        {{ explode_rows(counts + [{
            'column_name': 'cast(null as string)',
            'n_explained': 'cast(0 as bigint)',
            'n_unexplained': 'n_only_ours + n_only_theirs + coalesce(repeats.n_repeated, 0)',
            'example': 'coalesce(first_unpaired, first_repeated)',
        }]) }}
    from counted
    left join repeats
        on
            counted.release_root = repeats.release_root
            and counted.compared_benchmark_id = repeats.compared_benchmark_id
{%- endmacro %}

{# The release keeps times and lists as text, and writes an empty list as null in one column. #}
{% macro is_same_value(kind, ours, theirs) -%}
    {% if kind == 'number' %}
        {{ ours }} is not distinct from {{ theirs }}
        or abs({{ ours }} - {{ theirs }}) <= 1e-12 * abs({{ ours }})
    {% elif kind == 'time' %}
        coalesce({{ ours }} = {{ as_utc_timestamp(theirs) }}, {{ ours }} is null and {{ theirs }} is null)
    {% elif kind == 'list' %}
        coalesce({{ ours }}, []) = {{ parse_text_list('coalesce(' ~ theirs ~ ", '[]')") }}
    {% else %}
        {{ ours }} is not distinct from {{ theirs }}
    {% endif %}
{%- endmacro %}
