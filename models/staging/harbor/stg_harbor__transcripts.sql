{% set shape = {
    'outline_of': 'string', 'path': 'string', 'folder': 'string', 'step': 'string',
    'agent': 'string', 'model': 'string', 'session_id': 'string', 'links': ['string'],
    'opening': 'string', 'continuation': 'string', 'calls': ['double'],
    'input_tokens': ['double'], 'output_tokens': ['double'], 'costs': ['double'],
    'total_input_tokens': 'double', 'total_output_tokens': 'double', 'total_cost': 'double',
    '_lengths': {'messages': 'bigint'},
} %}

with recursive files as (
    {{ outlines(source('harbor_landing', 'harbor_transcripts'), shape) }}
),

links as (
    select
        path as parent,
        continuation,
        unnest(links) as path
    from files
),

parents as (
    select
        path,
        min(parent) as parent,
        bool_or(path = continuation) as is_continuation
    from links
    group by path
),

-- A continuation or a sub-agent belongs to the run of the file that names it. One that no file
-- names is a run's first. Files that name one another in a circle have no first.
chains as (
    select
        path,
        path as first_path,
        0 as n_continuations,
        false as is_subagent
    from files
    where path not in (select parents.path from parents)

    union

    select
        parents.path,
        chains.first_path,
        chains.n_continuations + cast(coalesce(parents.is_continuation, false) as integer)
            as n_continuations,
        chains.is_subagent or not coalesce(parents.is_continuation, false) as is_subagent
    from chains
    inner join parents on chains.path = parents.parent
),

placed as (
    select
        files.*,
        files._lengths.messages as n_messages,
        coalesce(chains.first_path, files.path) as first_path,
        trials.trajectory_id as trial_run_id,
        list_position(trials.steps, files.step) as step_number,
        chains.is_subagent,
        chains.n_continuations,
        case
            when trials.trajectory_id is not null and trials.set_aside_reason is not null
                then trials.set_aside_reason
            when trials.trajectory_id is null and exists (
                select 1 from {{ ref('stg_harbor__records') }} as records
                where records.job = regexp_replace(files.folder, '[^/]+/$', '')
            ) then 'unfinished_trial'
            -- Some agents export their run a second time, beside Harbor's own file.
            when
                files.folder is not null
                and not regexp_matches(chains.first_path, '/trajectory\.[^/]*json$')
                and bool_or(ends_with(files.path, '/trajectory.json')) over part_of_trial
                then 'restated'
        end as set_aside_reason
    from files
    left join chains on files.path = chains.path
    left join {{ ref('stg_harbor__trials') }} as trials
        on files.folder = trials.folder and trials.source_file like '%result.json%'
    window part_of_trial as (partition by files.folder, files.step)
),

keyed as (
    select
        *,
        coalesce(
            trial_run_id,
            {{ stable_key(["'transcript'", 'coalesce(folder, first_path)', 'record_number']) }}
        ) as trajectory_id
    from placed
)

select
    * exclude (_lengths, links, calls, input_tokens, output_tokens, costs),
    {{ sum_of_counts('calls') }} as n_calls,
    {{ sum_of_counts('input_tokens') }} as input_tokens,
    {{ sum_of_counts('output_tokens') }} as output_tokens,
    {{ as_number('list_sum(costs)') }} as cost_usd,
    row_number() over in_order = 1 as is_first,
    case
        when set_aside_reason is null
            then cast(sum(n_messages) over in_order - n_messages as bigint)
    end as first_index
from keyed
window in_order as (
    partition by trajectory_id, set_aside_reason
    order by
        step_number, step, is_subagent, not ends_with(first_path, 'trajectory.json'), first_path,
        n_continuations, source_file, record_number
)
