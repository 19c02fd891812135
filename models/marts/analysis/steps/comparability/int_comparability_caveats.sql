with of_cells as (
    select
        draws.cell_id,
        nullif(concat_ws(
            ', and ',
            case when questions.repeats_differ then 'an id names several questions' end,
            case when questions.has_repeated_questions then 'a question counts several times' end,
            case when draws.n_by_other_model > 0 then 'another model answered some runs' end,
            case when draws.has_dependent_repeats then 'repeats are copies' end,
            case
                when draws.cell_id in (
                    select conditions.cell_id from {{ ref('int_cell_conditions') }} as conditions
                    where conditions.is_mixed
                ) then 'runs were set up differently'
            end
        ), '') as faults
    from {{ ref('int_cell_draws') }} as draws
    inner join {{ ref('int_cell_questions') }} as questions on draws.cell_id = questions.cell_id
),

one_sided as (
    select
        x_cell_id,
        y_cell_id,
        string_agg(
            case cause when 'failure' then 'Failures that were scored as answers' else 'Retries' end
            || ' fall on ' || affected_name || '; see `failure_bounds`.',
            ' ' order by cause
        ) as caveat
    from {{ ref('int_pair_failures') }}
    where is_one_sided
    group by x_cell_id, y_cell_id
),

worded as (
    select
        pairs.x_cell_id,
        pairs.y_cell_id,
        concat_ws(
            ' ',
            case when pairs.questions_differ then 'Paired ids name different questions.' end,
            'Measured differently: ' || conditions.unequal_names || '.',
            one_sided.caveat,
            'In ' || pairs.x_name || ', ' || x.faults || '.',
            'In ' || pairs.y_name || ', ' || y.faults || '.'
        ) as caveat
    from {{ ref('int_shared_problems') }} as pairs
    inner join of_cells as x on pairs.x_cell_id = x.cell_id
    inner join of_cells as y on pairs.y_cell_id = y.cell_id
    left join {{ ref('int_pair_conditions') }} as conditions
        on pairs.x_cell_id = conditions.x_cell_id and pairs.y_cell_id = conditions.y_cell_id
    left join one_sided
        on pairs.x_cell_id = one_sided.x_cell_id and pairs.y_cell_id = one_sided.y_cell_id
)

select * from worded
where caveat != ''
