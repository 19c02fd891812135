with problems as (
    select
        collection,
        benchmark_id,
        actor_model,
        count(distinct problem_uid) as n_in_any_arm
    from {{ ref('trajectories') }}
    group by collection, benchmark_id, actor_model
),

-- Another actor of the collection, or an earlier run of the same arm, that had all of a cell's
-- problems and more.
sides as (
    select
        unnest([x_cell_id, y_cell_id]) as cell_id,
        unnest([y_cell_id, x_cell_id]) as other_cell_id,
        unnest([y_name, x_name]) as other_name,
        n_problems,
        vs_actor_model is null as is_rerun
    from {{ ref('int_shared_problems') }}
    where
        not has_same_problems
        and case when vs_actor_model is null then arm = vs_arm else collection = vs_collection end
),

larger as (
    select
        sides.cell_id,
        sides.is_rerun,
        sides.other_name,
        others.n_problems as n_in_other
    from sides
    inner join {{ ref('int_cells') }} as own on sides.cell_id = own.cell_id
    inner join {{ ref('int_cells') }} as others on sides.other_cell_id = others.cell_id
    where
        own.n_problems = sides.n_problems
        and others.n_problems > sides.n_problems
        and (not sides.is_rerun or others.cell_order < own.cell_order)
        -- The collections of a published study are known to rerun only samples.
        and own.collection not in (
            select known.collection from {{ ref('int_staged_collections') }} as known
        )
    qualify row_number() over (
        partition by sides.cell_id
        order by sides.is_rerun desc, others.n_problems desc, others.cell_order asc
    ) = 1
),

cells as (
    select
        attrition.*,
        cells.n_problems,
        problems.n_in_any_arm,
        cells.n_problems < problems.n_in_any_arm as lags_its_arms,
        larger.other_name,
        larger.n_in_other,
        case
            when attrition.n_missing + attrition.n_extra > 0 then 'off_plan'
            when attrition.n_never_completed > 0 then 'never_completed'
            when attrition.n_missing = 0 then 'as_planned'
            when larger.is_rerun and not lags_its_arms then 'short'
            when cells.n_problems <= problems.n_in_any_arm * {{ setting('max_subset_share') }}
                then 'subset'
            when cells.n_problems < problems.n_in_any_arm then 'short'
            when cells.n_problems <= larger.n_in_other * {{ setting('max_subset_share') }}
                then 'subset'
            when larger.n_in_other is not null then 'short'
        end as state
    from {{ ref('attrition') }} as attrition
    left join {{ ref('int_cells') }} as cells on attrition.cell_id = cells.cell_id
    left join larger on attrition.cell_id = larger.cell_id
    left join problems
        on
            attrition.collection = problems.collection
            and attrition.benchmark_id = problems.benchmark_id
            and attrition.actor_model = problems.actor_model
    where
        attrition.n_logged > 0 or ({{ cell_scope('attrition') }}) not in (
            select ({{ cell_scope('plans') }}) from {{ ref('int_staged_planned_cells') }} as plans
            where plans.is_reported
        )
)

{{ check(
    'cells', about='cell',
    status="case
        when state is null then 'not_logged'
        when state = 'as_planned' then 'ok'
        when state = 'subset' then 'not_checkable'
        else 'warn'
    end",
    severity='1 - coalesce(' ~ ratio('n_logged', 'n_planned') ~ ', '
        ~ ratio('n_problems', 'greatest(n_in_any_arm, n_in_other)') ~ ')',
    summary=[
        ('n_planned is not null', "{n_logged of n_planned} planned runs were logged."),
        ("n_planned is null and state in ('short', 'subset') and not lags_its_arms", "The cell has
            {n_problems of n_in_other} problems that {other_name} ran, and no plan says how many it
            should have."),
        ("n_planned is null and state in ('short', 'subset') and lags_its_arms", "The cell has
            {n_problems of n_in_any_arm} problems that its collection ran with this actor, and no
            plan says how many it should have."),
        ('n_never_completed > 0', "Runs started and never completed: {n_never_completed:count},
            beside {n_logged:count} logged."),
    ],
    advice=[
        ('n_extra > 0', "Trace the extra runs, or correct the plan."),
        ('warns and coalesce(n_extra, 0) = 0', "A missing run is in no denominator, and the hardest
            problems are the likeliest to be missing. Run the rest, or report the shortfall."),
    ],
    needs="a manifest or plan that gives the size of the cell",
) }}
