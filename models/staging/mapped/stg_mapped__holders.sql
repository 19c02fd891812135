{% set lists = ['messages', 'model_calls', 'tool_calls', 'verdicts', 'events'] %}

with holders as (
    select
        records.source_file,
        records.record_number,
        records.trajectory_id,
        records.cell_id,
        records.attempt_index,
        records.is_last_attempt,
        records.has_rivals,
        {% for list in lists %}
            details.n_{{ list }},
        {% endfor %}
        records.set_aside_reason
    from {{ source('mapped', 'mapped_runs_details') }} as details
    inner join {{ ref('stg_mapped__records') }} as records using (source_file, record_number)
    where
        records.set_aside_reason is null
        and greatest(
            {% for list in lists %}
                details.n_{{ list }},
            {% endfor %}
            details.n_answers, details.n_annotations
        ) > 0
),

earlier as (
    select
        {% for list in lists %}
            sum(n_{{ list }}) over attempts - n_{{ list }} as n_{{ list }},
        {% endfor %}
        source_file,
        record_number
    from holders
    where has_rivals
    window attempts as (partition by trajectory_id order by attempt_index)
)

select
    holders.source_file,
    holders.record_number,
    holders.trajectory_id,
    holders.cell_id,
    holders.attempt_index,
    holders.is_last_attempt,
    {% for list in lists %}
        cast(coalesce(earlier.n_{{ list }}, 0) as bigint) as n_earlier_{{ list }},
    {% endfor %}
    holders.set_aside_reason
from holders
left join earlier using (source_file, record_number)
