{{ config(materialized='ephemeral') }}

with responses as (
    select
        trajectory_id,
        step,
        role,
        message_index,
        n_responses,
        generate_subscripts(responses, 1) as number,
        unnest(responses) as response
    from {{ ref('stg_routing__steps') }}
),

calls as (
    select
        responses.trajectory_id,
        responses.step,
        responses.number,
        -- A role's text is that of its last response.
        case when responses.number = responses.n_responses then responses.message_index end
            as message_index,
        responses.role as agent,
        responses.response.metadata.model,
        responses.response.metadata.usage.prompt_tokens as input_tokens,
        responses.response.metadata.usage.completion_tokens as output_tokens,
        responses.response.metadata.latency_ms
    from responses

    union all by name

    -- A router that is a model logs what it read, and not what it wrote.
    select
        trajectory_id,
        step,
        0 as number,
        'router' as agent,
        input_tokens,
        latency_ms
    from {{ ref('stg_routing__steps') }}
    where input_tokens > 0
)

select
    trajectory_id,
    row_number() over (partition by trajectory_id order by step, number) - 1 as call_index,
    message_index,
    agent,
    model,
    {{ as_integer('input_tokens') }} as input_tokens,
    {{ as_integer('output_tokens') }} as output_tokens,
    {{ as_number('latency_ms') }} / 1000 as latency_s
from calls
