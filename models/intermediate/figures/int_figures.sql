{% set scope = [
    'collection', 'benchmark_id', 'actor_model', 'arm', 'vs_collection', 'vs_arm', 'vs_actor_model'
] %}

with wide as (
    {{ wide_rows([
        'cell_summary', 'cell_effort', 'reviewer_gate', 'role_fidelity', 'feedback_delivery',
        'f13_signature', 'f18_bounds', 'collection_summary', 'grader_noise', 'f18_positive_control',
        'adjudication_summary', 'adjudication_quality', 'paired_contrasts',
    ]) }}
),

metrics as (
    select
        *,
        -- In a name such as `<outcome>_delta`, the row's value of that column takes the gap.
        split_part(split_part(metric, '<', 2), '>', 1) as name_column
    from {{ ref('metrics') }}
)

select
    {% for part in scope %}
        {{ json_text('wide.fields', "'" ~ part ~ "'") }} as {{ part }},
    {% endfor %}
    replace(
        metrics.metric,
        '<' || metrics.name_column || '>',
        coalesce({{ json_text('wide.fields', 'metrics.name_column') }}, '')
    ) as metric,
    {% for part in ['numerator', 'denominator', 'value'] %}
        cast({{ json_text('wide.fields', 'metrics.' ~ part ~ '_column') }} as double) as {{ part }},
    {% endfor %}
    {{ json_text('wide.fields', "'caveat'") }} as caveat,
    metrics.description,
    metrics.mart
from wide
inner join metrics on wide.mart = metrics.mart
