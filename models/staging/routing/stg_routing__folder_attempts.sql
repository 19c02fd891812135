{{ config(materialized='ephemeral') }}

{% set report_shape = {
    'packet_id': 'string', 'terminal_reason': 'string', 'router_decision_count': 'double',
    'infrastructure_failure': 'string', 'end_task_audit': {'passed': 'string'},
} %}
{% set result_shape = {
    'packet_id': 'string', 'domain': 'string', 'terminal_reason': 'string',
    'router_decision_count': 'double',
} %}

-- From the files, not their records: an episode that died at once leaves only empty ones.
with folders as (
    select
        {{ routing_folder_of('source_file') }} as folder,
        min(source_file) as source_file,
        bool_or(source_file like '%decision_states.jsonl%') as states_logged
    from {{ ref('stg_landing__files') }}
    where source_format = 'routing_episode'
    group by folder
),

results as (
    {{ routing_records('routing_results', result_shape) }}
),

reports as (
    {{ routing_records('routing_reports') }}
),

report_items as (
    select
        reports.folder as run_folder,
        items.position,
        {{ parse_json('items.record', report_shape) }} as logged
    from {{ source('routing_landing', 'routing_reports_episodes') }} as items
    inner join reports
        on items.source_file = reports.source_file and items.record_number = reports.record_number
),

audits as (
    select
        report_items.run_folder,
        report_items.logged.packet_id,
        max_by(report_items.logged, report_items.position) as logged
    from report_items
    group by report_items.run_folder, report_items.logged.packet_id
),

lost_lines as (
    select source_file from {{ source('landing', 'set_aside') }}
    union all
    select source_file from {{ ref('stg_routing__records') }}
    where set_aside_reason = 'no_decision_id'
),

damaged as (
    select distinct {{ routing_folder_of('source_file') }} as folder
    from lost_lines
    where source_file like '%.jsonl%'
),

episodes as (
    select
        folders.*,
        {{ routing_run_folder('folders.folder') }} as run_folder,
        coalesce({{ routing_folder_name('folders.folder') }}, results.logged.packet_id, 'unknown')
            as packet_id,
        results.source_file as result_file,
        results.source_line,
        results.logged,
        results.record as result,
        damaged.folder is not null as is_damaged
    from folders
    left join results on folders.folder = results.folder
    left join damaged on folders.folder = damaged.folder
)

select
    episodes.folder as attempt_id,
    'run_folder' as source_kind,
    coalesce(episodes.result_file, episodes.source_file) as source_file,
    coalesce(episodes.source_line, 1) as source_line,
    episodes.run_folder,
    coalesce(runs.run_id, {{ routing_folder_name('episodes.run_folder') }}) as run_id,
    coalesce(runs.domain, episodes.logged.domain) as domain,
    episodes.packet_id,
    runs.router,
    runs.executor,
    runs.max_calls,
    runs.stayed_frozen,
    episodes.states_logged,
    episodes.is_damaged,
    episodes.result,
    audits.packet_id is not null as is_evaluated,
    audits.logged.end_task_audit.passed as trusted_result,
    {{ as_flag('audits.logged.infrastructure_failure') }} as flagged_infrastructure,
    audits.logged.terminal_reason != episodes.logged.terminal_reason
    or audits.logged.router_decision_count != episodes.logged.router_decision_count
        as report_is_stale
from episodes
left join {{ ref('stg_routing__runs') }} as runs on episodes.run_folder = runs.run_folder
left join audits
    on episodes.run_folder = audits.run_folder and episodes.packet_id = audits.packet_id
