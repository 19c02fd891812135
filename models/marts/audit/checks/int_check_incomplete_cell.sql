{{ config(meta={
    'question': "Does each cell have all of its runs?",
    'needs': "a manifest or plan that gives the size of the cell",
}) }}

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
)

select
    {{ cell_scope('cells') }},
    'incomplete_cell' as check_name,
    case
        when cells.state is null then 'not_logged'
        when cells.state = 'as_planned' then 'ok'
        when cells.state = 'subset' then 'not_checkable'
        else 'warn'
    end as status,
    1 - coalesce(
        {{ ratio('cells.n_logged', 'cells.n_planned') }},
        {{ ratio('cells.n_problems', 'greatest(cells.n_in_any_arm, cells.n_in_other)') }}
    ) as severity,
    concat_ws(
        ' ',
        case
            when cells.n_planned is not null
                then {{ message("{n_logged of n_planned} planned runs were logged.") }}
            when cells.state in ('short', 'subset') and not cells.lags_its_arms
                then {{ message("The cell has {n_problems of n_in_other} problems that {other_name}
                    ran, and no plan says how many it should have.") }}
            when cells.state in ('short', 'subset')
                then {{ message("The cell has {n_problems of n_in_any_arm} problems that its
                    collection ran with this actor, and no plan says how many it should have.") }}
        end,
        case
            when cells.n_never_completed > 0
                then {{ message("Runs started and never completed: {n_never_completed:count},
                    beside {n_logged:count} logged.") }}
        end,
        case
            when cells.n_extra > 0 then 'Trace the extra runs, or correct the plan.'
            when cells.state in ('off_plan', 'never_completed', 'short')
                then {{ message("A missing run is in no denominator, and the hardest problems are
                    the likeliest to be missing. Run the rest, or report the shortfall.") }}
        end
    ) as message
from cells
where
    cells.n_logged > 0 or ({{ cell_scope('cells') }}) not in (
        select ({{ cell_scope('plans') }}) from {{ ref('int_staged_planned_cells') }} as plans
        where plans.is_reported
    )
