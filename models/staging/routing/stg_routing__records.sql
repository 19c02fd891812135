{# What makes two records the same, in each landing table. #}
{% set grains = {
    'configs': 'run', 'freezes': 'run', 'reports': 'run', 'summaries': 'run',
    'results': 'episode',
    'decisions': 'step', 'events': 'step', 'states': 'step', 'table_results': 'result_row',
    'table_trajectories': 'packet', 'packets': 'packet', 'submissions': 'submission',
} %}
{% set shape = {
    'packet_id': 'string', 'run_id': 'string', 'decision_id': 'string', 'kind': 'string',
} %}

with landed as (
    {% for table, grain in grains.items() %}
        select
            '{{ grain }}' as grain,
            '{{ table }}' as landing_table,
            source_file,
            record_number,
            source_line,
            {{ routing_folder_of('source_file') }} as folder,
            {{ parse_json('record', shape) }} as logged,
            md5(record) as content,
            left(record, 200) as excerpt
        from {{ source('routing_landing', 'routing_' ~ table) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

keyed as (
    select
        landed.*,
        case
            when landed.grain in ('episode', 'step') then landed.folder
            when landed.grain = 'packet' then landed.source_file || ':' || landed.record_number
        end as attempt_id,
        -- The two tables of one copy of the release share everything before their names.
        case
            when landed.landing_table like 'table%'
                then concat_ws(
                    '|',
                    regexp_replace(landed.source_file, '(^|/)[^/]*track_b_(traj|resu).*', ''),
                    landed.logged.run_id,
                    landed.logged.packet_id
                )
        end as table_key,
        case
            when
                landed.grain in ('packet', 'result_row')
                and coalesce(landed.logged.packet_id, '') = ''
                then 'no_problem_id'
            when
                landed.grain = 'step'
                and landed.logged.decision_id is null
                and coalesce(landed.logged.kind, '') != 'router_error'
                then 'no_decision_id'
        end as fault
    from landed
),

ranked as (
    select
        *,
        row_number() over (
            partition by
                landing_table,
                case grain
                    when 'step' then folder || content
                    when 'result_row' then table_key
                    when 'packet' then attempt_id
                    when 'submission' then content
                    else folder
                end
            order by source_file asc, record_number desc
        ) as copy_number,
        bool_or(grain = 'packet') over (partition by table_key) as has_trajectory
    from keyed
)

select
    landing_table,
    source_file,
    record_number,
    source_line,
    folder,
    attempt_id,
    table_key,
    case
        when fault is not null then fault
        when copy_number > 1 then 'duplicate'
        when grain = 'result_row' and not has_trajectory then 'no_episode'
    end as set_aside_reason,
    excerpt
from ranked
