select
    records.* exclude (
        repeat_label, duplicates, primary_score, excerpt, score_field, logged_outcome  -- noqa: RF02
    ),
    cells.actor_model,
    cells.cell_id,
    cells.replicate,
    cells.attempt_index,
    rivals.source_file is not null as has_rivals,
    rivals.contradicts_kept,
    coalesce(records.unplaceable_reason, rivals.set_aside_reason) as set_aside_reason,
    case
        when coalesce(records.unplaceable_reason, rivals.set_aside_reason) is not null
            then coalesce(records.excerpt, left(
                records.problem_uid || ': ' || records.score_field || ' = '
                || coalesce(records.logged_outcome, 'null'),
                200
            ))
    end as excerpt,
    coalesce(rivals.is_last_attempt, records.unplaceable_reason is null) as is_last_attempt
from {{ ref('stg_mapped__logged') }} as records
left join {{ ref('stg_mapped__cells') }} as cells
    on
        records.attempt is not distinct from cells.attempt
        {% for name in ['collection', 'benchmark_id', 'actor_model_full', 'arm', 'repeat_label'] %}
            and records.{{ name }} = cells.{{ name }}
        {% endfor %}
left join {{ ref('stg_mapped__rivals') }} as rivals
    on records.source_file = rivals.source_file and records.record_number = rivals.record_number
