{% set word = '[\\p{L}\\p{N}]+(?:[-_][\\p{L}\\p{N}]+)*' %}
{% set n_tokens_kept = 10 %}

with items as (
    select * from {{ ref('adjudicated_items') }}
    where transcript is not null and arm is not null
),

arm_orders as (
    select
        arm,
        min(cell_order) as arm_order
    from {{ ref('int_cells') }}
    group by arm
),

arms as (
    select
        items.collection,
        items.benchmark_id,
        items.arm,
        count(*) as n_items,
        row_number() over (order by min(arm_orders.arm_order) nulls last, items.arm) as arm_order
    from items
    left join arm_orders on items.arm = arm_orders.arm
    group by items.collection, items.benchmark_id, items.arm
),

occurrences as (
    select
        collection,
        benchmark_id,
        arm,
        unnest(list_distinct(regexp_extract_all(transcript, '{{ word }}'))) as token
    from items
),

counts as (
    select
        x.collection,
        x.benchmark_id,
        x.arm,
        y.arm as vs_arm,
        occurrences.token,
        x.n_items as x_n_items,
        y.n_items as y_n_items,
        count(*) filter (where occurrences.arm = x.arm) as x_n_with_token,
        count(*) filter (where occurrences.arm = y.arm) as y_n_with_token
    from arms as x
    inner join arms as y
        on
            x.collection is not distinct from y.collection
            and x.benchmark_id is not distinct from y.benchmark_id
            and x.arm_order < y.arm_order
    inner join occurrences
        on
            x.collection is not distinct from occurrences.collection
            and x.benchmark_id is not distinct from occurrences.benchmark_id
    where occurrences.arm in (x.arm, y.arm)
    group by all
),

tested as (
    select
        *,
        count(*) over (partition by collection, benchmark_id, arm, vs_arm) as n_tokens_tried,
        {{ function('fisher_p') }}(
            x_n_with_token, x_n_items - x_n_with_token, y_n_with_token, y_n_items - y_n_with_token
        ) as p
    from counts
)

select
    collection,
    benchmark_id,
    arm,
    vs_arm,
    -- Of tokens that always occur together, the longest says most.
    row_number() over (
        partition by collection, benchmark_id, arm, vs_arm
        order by round(ln(greatest(p, 1e-300)), 6) asc, length(token) desc, token asc
    ) as token_rank,
    token,
    x_n_with_token,
    x_n_items,
    y_n_with_token,
    y_n_items,
    p,
    n_tokens_tried,
    least(p * n_tokens_tried, 1) as p_corrected,
    p * n_tokens_tried < {{ setting('audit_alpha') }} as separates_arms,
    cast(null as string) as cell_id
from tested
qualify token_rank <= {{ n_tokens_kept }}
order by all
