{# Normal quantiles for a two-sided test at 0.05, and for 80% power. #}
{% set z_alpha, z_power = 1.959964, 0.841621 %}

with contrasts as (
    select
        {{ contrast_scope('audited') }},
        audited.contrast_order,
        tested.outcome,
        tested.delta,
        tested.p,
        case tested.outcome
            when 'final' then audited.n_problems else audited.n_recovery_problems
        end as n,
        case tested.outcome
            when 'final' then audited.final_squares else audited.recovery_squares
        end as squares,
        {{ setting('smallest_effect') }} as smallest_effect
    from {{ ref('int_audited_contrasts') }} as audited
    inner join {{ ref('paired_contrasts') }} as tested
        on audited.x_cell_id = tested.x_cell_id and audited.y_cell_id = tested.y_cell_id
    where tested.outcome in ('final', 'recovery')
),

-- Effects in steps of a tenth of a point, and the one of interest. An effect needs at least its own
-- share of discordant pairs, however few were seen.
effects as (
    select
        contrasts.*,
        case when grid.step = 1001 then contrasts.smallest_effect else grid.step / 1000 end
            as effect,
        greatest(contrasts.squares / contrasts.n, effect) as discordance
    from contrasts
    cross join {{ steps(1001) }} as grid
),

-- Connor's (1987) size for McNemar's test, with a continuity correction because ours is exact:
-- the n at which n * effect - 1 = spread * sqrt(n).
sizes as (
    select
        *,
        {{ z_alpha }} * sqrt(discordance)
        + {{ z_power }} * sqrt(discordance - effect * effect) as spread,
        ceil(power((spread + sqrt(spread * spread + 4 * effect)) / (2 * effect), 2)) as n_needed
    from effects
    where effect > 0 and effect <= 1
)

select
    {{ contrast_scope('sizes') }},
    sizes.outcome,
    sizes.n,
    sizes.delta,
    sizes.p,
    sizes.smallest_effect,
    min(case when sizes.n_needed <= sizes.n then sizes.effect end) as detectable_effect,
    cast(max(case when sizes.effect = sizes.smallest_effect then sizes.n_needed end) as bigint)
        as n_needed
from sizes
group by
    {{ contrast_scope('sizes') }},
    sizes.outcome, sizes.n, sizes.delta, sizes.p, sizes.smallest_effect, sizes.contrast_order
order by sizes.contrast_order, sizes.outcome
