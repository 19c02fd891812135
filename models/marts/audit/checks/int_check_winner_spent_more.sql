-- Dollars where both cells are priced, or else tokens, or else calls. A unit that is known on under
-- half as many problems as another, and that shows no difference, gives way to it.
with units as (
    select
        x_cell_id,
        y_cell_id,
        case measure
            when 'cost_usd' then 'dollars' when 'actor_calls' then 'calls' else 'tokens'
        end as unit,
        2 * max(n) < max(max(n)) over (partition by x_cell_id, y_cell_id) as is_sparse,
        sum(x_mean) as x_spent,
        sum(y_mean) as y_spent,
        min(case when verdict = 'better' then p_holm end) as x_spent_more_p,
        min(case when verdict = 'worse' then p_holm end) as y_spent_more_p
    from {{ ref('comparisons') }}
    where measure in ('cost_usd', 'input_tokens', 'output_tokens', 'actor_calls')
    group by x_cell_id, y_cell_id, unit
),

efforts as (
    select * from units
    qualify row_number() over (
        partition by x_cell_id, y_cell_id
        order by
            is_sparse and coalesce(x_spent_more_p, y_spent_more_p) is null, unit = 'calls', unit
    ) = 1
),

leaders as (
    select cell_id from {{ ref('leaderboard') }}
    where is_primary and rank <= 2
),

pairs as (
    select
        {{ pair_scope('results') }},
        results.measure,
        results.n,
        efforts.unit,
        names.x_name,
        names.y_name,
        results.verdict = 'better' as y_won,
        case when y_won then results.y_cell_id else results.x_cell_id end as winning_cell_id,
        case when y_won then names.y_name else names.x_name end as winner,
        case when y_won then names.x_name else names.y_name end as loser,
        case when y_won then efforts.y_spent else efforts.x_spent end as winner_spent,
        case when y_won then efforts.x_spent else efforts.y_spent end as loser_spent,
        case when y_won then efforts.y_spent_more_p else efforts.x_spent_more_p end as spent_p,
        results.verdict in ('better', 'worse')
        and spent_p is not null
        and winner_spent > loser_spent * (1 + {{ setting('max_extra_spend_share') }}) as spent_more,
        -- That a dearer model beats a cheaper one is no fault of a leaderboard. It matters between
        -- the arms of one actor, which could be given one budget, and for the claim to be first.
        names.is_itemised or (
            results.x_cell_id in (select leaders.cell_id from leaders)
            and results.y_cell_id in (select leaders.cell_id from leaders)
        ) as is_claim
    from {{ ref('comparisons') }} as results
    inner join efforts using (x_cell_id, y_cell_id)
    inner join {{ ref('int_shared_problems') }} as names using (x_cell_id, y_cell_id)
    where results.is_primary and results.measure_kind != 'effort'
)

{{ check(
    'pairs', about='pair',
    warn='coalesce(spent_more and is_claim, false)',
    severity=severity('1 - ' ~ ratio('loser_spent', 'winner_spent'), 'n'),
    cause='winning_cell_id',
    summary="{winner:side} beats {loser:side} on {measure}, but spent {winner_spent:number} {unit}
        a problem against {loser_spent:number} (adjusted p = {spent_p:p}).",
    advice="The gain may be bought: report both, or give {loser:side} as much to spend.",
    passed=[
        ('spent_more', "the winner spent more, but they are neither contrasted arms nor the first
            two: `leaderboard` has the cost frontier"),
        ('spent_more is not true', "no winner spent clearly more"),
    ],
    needs="cost, tokens or calls in two arms",
) }}
