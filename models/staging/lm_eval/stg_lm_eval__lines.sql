{% set shape = {
    'doc_id': 'string', 'doc_hash': 'string', 'filter_name': 'string', 'has_no_answer': 'boolean',
    'answer': 'string',
    'scores': [{'metric': 'string', 'value': 'string', 'parts': ['double']}],
    '_lengths': {'messages': 'bigint'},
} %}

with parsed as (
    {{ outlines(source('lm_eval_landing', 'lm_eval_samples'), shape) }}
),

lines as (
    select
        parsed.* exclude (filter_name, _lengths),  -- noqa: RF02
        parsed._lengths.messages is not null as messages_logged,
        tasks.setup_id,
        tasks.task,
        tasks.results_file,
        {{ cell_scope('setups') }},
        -- A document's number starts again in each task.
        case when tasks.task != tasks.benchmark_id then tasks.task end as domain,
        coalesce(domain || '/', '') || {{ problem_id('parsed.doc_id') }} as problem_uid,
        row_number() over (
            partition by parsed.source_file, parsed.doc_id order by parsed.record_number
        ) as nth,
        -- Before version 0.4.7 a line does not name its filter, but they come in their order.
        coalesce(
            parsed.filter_name,
            list_extract(tasks.filters, nth),
            list_extract(tasks.filters, 1),
            case when tasks.results_file is null and nth > 1 then 'filter ' || nth else 'none' end
        ) as filter_name,
        case
            when problem_uid is not null
                then {{ trajectory_id(
                    'setups.collection', 'setups.benchmark_id', 'setups.actor_model', 'setups.arm',
                    'problem_uid', 'setups.replicate'
                ) }}
        end as trajectory_id
    from parsed
    left join {{ ref('stg_lm_eval__tasks') }} as tasks on parsed.source_file = tasks.samples_file
    left join {{ ref('stg_lm_eval__setups') }} as setups on tasks.setup_id = setups.setup_id
)

select
    * exclude (nth),
    row_number() over (partition by trajectory_id order by source_file, record_number) = 1
        as is_first,
    case when is_first then 0 end as first_index,
    case
        when problem_uid is null then 'no_problem_id'
        when row_number() over (
            partition by trajectory_id, filter_name order by source_file, record_number
        ) > 1 then 'duplicate'
    end as set_aside_reason
from lines
