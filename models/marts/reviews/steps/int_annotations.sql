{% set questions = [
    'q1_semantic_redundancy', 'q2_functional_redundancy', 'q3_new_information',
    'q4_answer_influence', 'q5_division_of_labour_present',
] %}

with votes as (
    select
        trajectory_id,
        judge_model as annotator,
        vote_number,
        judge_reason,
        unnest({{ text_list(questions) }}) as question,
        unnest([{{ questions | join(', ') }}]) as label
    from {{ ref('adjudications') }}
    where parse_ok and trajectory_id is not null
),

staged as (
    select * from {{ ref('int_staged_annotations') }}
    union all by name
    select
        trajectory_id,
        annotator,
        label,
        question[4:] as name,
        true as is_found,
        vote_number as place,
        -- A vote has one reason, which goes with its conclusion.
        case when question = '{{ questions[-1] }}' then judge_reason end as note
    from votes
    where label is not null
),

placed as (
    select
        *,
        {{ as_integer('try_cast(logged_message as double)') }} as own_index,
        if(own_index < 0, 0, coalesce(n_earlier_messages, 0)) + own_index as message_index
    from staged
),

messages as (
    select
        trajectory_id,
        message_index,
        agent
    from {{ ref('messages') }}
    where trajectory_id in (select staged.trajectory_id from staged)
),

transcripts as (
    select
        trajectory_id,
        count(*) as n_messages,
        list_sort(list_distinct(list(agent))) as agents
    from messages
    group by trajectory_id
),

matched as (
    select
        placed.*,
        transcripts.n_messages,
        messages.message_index is not null as has_message,
        case
            when placed.agent is null then messages.agent
            when list_contains(transcripts.agents, placed.agent) then placed.agent
            else list_filter(
                transcripts.agents,
                lambda spelling: lower(spelling) = lower(placed.agent)  -- noqa: RF02
            )[1]
        end as own_agent
    from placed
    left join transcripts on placed.trajectory_id = transcripts.trajectory_id
    left join messages
        on
            placed.trajectory_id = messages.trajectory_id
            and placed.message_index = messages.message_index
)

select
    runs.cell_id,
    runs.problem_uid,
    matched.trajectory_id,
    matched.name,
    matched.is_found,
    matched.label,
    matched.annotator,
    matched.note,
    matched.message_index,
    matched.place,
    coalesce(matched.own_agent, matched.agent) as agent,
    case when matched.has_message then matched.message_index / matched.n_messages end as position,
    case
        when matched.logged_message is null and matched.agent is null then false
        when matched.n_messages is not null
            then
                (matched.logged_message is not null and not matched.has_message)
                or (matched.agent is not null and matched.own_agent is null)
    end as is_outside,
    matched.logged_message is not null and matched.origin is not null
    and count(distinct matched.trajectory_id) over (partition by matched.origin) > 1 as is_copied
from matched
inner join {{ ref('trajectories') }} as runs on matched.trajectory_id = runs.trajectory_id
