with recursive designs as (
    select * from {{ ref('int_factor_designs') }}
    where is_declared or not is_complete
),

-- Only a design that is mostly filled was meant as a factorial. Two arms that differ in two
-- settings are not one, nor are arms that some actors happened not to run.
crossings as (
    select
        design,
        cast([] as string[]) as combination
    from designs
    where is_declared and 2 * n_filled > n_combinations and n_filled < n_combinations
    union all
    select
        crossings.design,
        list_append(
            crossings.combination,
            unnest(designs.levels[len(crossings.combination) + 1])
        ) as combination
    from crossings
    inner join designs on crossings.design = designs.design
),

gaps as (
    select
        crossings.design,
        {{ name_some("'(' || array_to_string([" ~ quoted('level', '') ~ " for level in combination],
            ', ') || ')'") }} as empty
    from crossings
    inner join designs using (design)
    where
        len(crossings.combination) = len(designs.factors)
        and not list_contains(designs.combinations, crossings.combination)
    group by crossings.design
),

described as (
    select
        designs.*,
        gaps.empty,
        array_to_string(designs.factors, ', ') as names
    from designs
    left join gaps using (design)
)

{{ check(
    'described', about=['collection', 'benchmark_id'],
    status="case when is_complete then 'ok' when empty is null then 'not_checkable'
        else 'warn' end",
    summary="Of the {n_combinations:exact} combinations of {names}, {n_filled:count} have runs.",
    detail=[
        ('empty is not null', "None has {empty}."),
        ('mixed_factor is not null',
            "One cell has runs at several levels of {mixed_factor}; make it part of the arm."),
        ('not is_complete', "The factors' effects cannot be told apart, so `factor_effects` has no
            row. `comparisons` still compares the cells."),
    ],
    advice="Run the missing combinations.",
    needs="factors that vary",
) }}
