with figures as (
    select
        *,
        cast(published_text as double) as published,
        -- Half a unit of the last digit printed, which an exponent moves.
        0.5 * power(
            10,
            coalesce(try_cast(split_part(lower(published_text), 'e', 2) as bigint), 0)
            - length(split_part(split_part(lower(published_text), 'e', 1), '.', 2))
        ) as rounding,
        case
            when not_comparable_reason is not null then not_comparable_reason
            when provenance = 'seeded' then 'The value is a seed, so it cannot confirm itself.'
        end as obstacle
    from {{ ref('int_published_figures') }}
)

select
    study,
    scope,
    collection,
    benchmark_id,
    actor_model,
    arm,
    vs_collection,
    vs_arm,
    metric,
    published,
    published_text,
    computed,
    case
        when obstacle is not null then 'not_comparable'
        -- The last term lets a tie round either way, and forgives the last bits of a long value.
        when
            abs(computed - published)
            <= greatest(rounding, coalesce(tolerance, 0)) + 1e-9 * abs(published)
            then 'match'
        else 'differs'
    end as status,
    coalesce(
        obstacle,
        case when computed is null then 'The files are the study''s, but give no value.' end
    ) as reason,
    provenance,
    recognised_by,
    {{ known_cell_id() }} as cell_id
from figures
order by study, scope, metric
