with grades as (
    select
        *,
        -- Sorted, so that the sums repeat.
        row_number() over (order by trajectory_id, measure) as place
    from {{ ref('trusted_grades') }}
),

counts as (
    select
        cell_id,
        measure,
        count(judge_value) as n,
        count(*) - n as n_unjudged,
        {% for name, judge, trusted in [
            ('both', 1, 1), ('judge_only', 1, 0), ('trusted_only', 0, 1), ('neither', 0, 0),
        ] %}
            case
                when measure = 'pass'
                    then count(*) filter (
                        where judge_value = {{ judge }} and trusted_value = {{ trusted }}
                    )
            end as n_{{ name }},
        {% endfor %}
        avg(judge_value - trusted_value order by place) as bias,
        corr(judge_value, trusted_value order by place) as correlation
    from grades
    group by cell_id, measure
)

select
    {{ cell_scope('cells') }},
    counts.cell_id,
    counts.measure,
    counts.n,
    counts.n_unjudged,
    counts.n_both,
    counts.n_judge_only,
    counts.n_trusted_only,
    counts.n_neither,
    {{ ratio('(n_both + n_neither)', 'counts.n') }} as agreement,
    2 * (counts.n_both * counts.n_neither - counts.n_judge_only * counts.n_trusted_only) / nullif(
        (counts.n_both + counts.n_judge_only) * (counts.n_judge_only + counts.n_neither)
        + (counts.n_both + counts.n_trusted_only) * (counts.n_trusted_only + counts.n_neither),
        0
    ) as kappa,
    {{ ratio('n_both', '(n_both + n_trusted_only)') }} as sensitivity,
    {{ ratio('n_neither', '(n_neither + n_judge_only)') }} as specificity,
    counts.bias,
    case when isfinite(counts.correlation) then counts.correlation end as correlation
from counts
inner join {{ ref('int_cells') }} as cells on counts.cell_id = cells.cell_id
order by cells.cell_order, counts.measure != 'pass', counts.measure
