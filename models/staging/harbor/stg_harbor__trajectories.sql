{% set limits = '(?i)^(AgentTimeout|agent_timeout|Context(Window|Length)|context_length)' %}
{% set cut_offs = '(?i)^(Output(Token|Length)|output_length)' %}

-- A file's own totals cover its sub-agents and the file that it continues, so they are not added.
with transcripts as (
    select
        trajectory_id,
        {{ total('n_calls') }} as n_calls,
        {% for name in ['input_tokens', 'output_tokens'] %}
            greatest({{ total(name) }}, {{ as_integer('max(total_' ~ name ~ ')') }}) as {{ name }},
        {% endfor %}
        greatest({{ repeatable_sum('cost_usd') }}, max(total_cost)) as cost_usd
    from {{ ref('stg_harbor__transcripts') }}
    where set_aside_reason is null
    group by trajectory_id
),

trials as (
    select
        trials.*,
        not coalesce(scores.decides_pass, true) as is_score_only,
        case when scores.decides_pass then cast(scores.value = 1 as bigint) end as grade,
        scores.value,
        scores.score_name || ' = ' || left(scores.unreadable_value, 80) as unreadable_grade
    from {{ ref('stg_harbor__trials') }} as trials
    left join {{ ref('stg_harbor__scores') }} as scores
        on trials.trajectory_id = scores.trajectory_id and scores.score_order = 1
    where trials.set_aside_reason is null
),

runs as (
    select
        trials.trajectory_id,
        trials.source_file,
        trials.source_line,
        {{ cell_scope('trials') }},
        trials.actor_model_full,
        trials.problem_uid,
        row_number() over (
            partition by {{ cell_scope('trials') }}, trials.problem_uid
            order by trials.started_at, trials.trial_name, trials.trajectory_id
        ) - 1 as replicate,
        trials.run_id,
        trials.agent_version as config_version,
        trials.grade,
        trials.unreadable_grade,
        trials.is_score_only,
        case
            when trials.unreadable_grade is not null then 'unreadable_grade'
            when trials.value is null then coalesce(trials.error, 'no_reward')
        end as attrition_cause,
        trials.error,
        case
            when trials.grade = 0 and regexp_matches(trials.error, '{{ limits }}') then 'limit'
            when trials.grade = 0 and regexp_matches(trials.error, '{{ cut_offs }}') then 'cut_off'
        end as failure_kind,
        {{ sum_of_counts('trials.input_tokens') }} as input_tokens,
        {{ sum_of_counts('trials.output_tokens') }} as output_tokens,
        {{ as_number('list_sum(trials.costs)') }} as cost_usd,
        epoch(trials.ended_at - trials.started_at) as wall_time_s,
        trials.started_at,
        trials.ended_at,
        trials.unreadable_time,
        trials.question as problem_fingerprint
    from trials

    union all by name

    -- ATIF has no field for the task or the score, so the first prompt stands for the task.
    select
        trajectory_id,
        source_file,
        source_line,
        {{ top_folder("regexp_replace(coalesce(folder, path), '[^/]+/?$', '')") }} as collection,
        'unknown' as benchmark_id,
        {{ label_or_unknown(short_model_name('model')) }} as actor_model,
        {{ label_or_unknown('agent') }} as arm,
        model as actor_model_full,
        coalesce('prompt-' || ltrim(opening, '#'), path) as problem_uid,
        row_number() over (
            partition by collection, actor_model, arm, problem_uid order by path, record_number
        ) - 1 as replicate,
        session_id as run_id,
        true as is_score_only
    from {{ ref('stg_harbor__transcripts') }}
    where trial_run_id is null and is_first and set_aside_reason is null
)

select
    runs.* replace (
        coalesce(runs.input_tokens, transcripts.input_tokens) as input_tokens,
        coalesce(runs.output_tokens, transcripts.output_tokens) as output_tokens,
        coalesce(nullif(runs.cost_usd, 0), {{ as_number('transcripts.cost_usd') }}) as cost_usd
    ),
    'harbor' as source_format,
    runs.grade is not null as judged,
    runs.grade is not null as graded,
    false as first_pass_logged,
    transcripts.trajectory_id is not null as messages_logged,
    transcripts.n_calls as actor_calls
from runs
left join transcripts on runs.trajectory_id = transcripts.trajectory_id
