with tests as (
    select
        x_cell_id,
        y_cell_id,
        case when measure = 'pass' then 'final' end as outcome,
        case when measure = 'pass' then 'accuracy' else measure end as label,
        n,
        p,
        interval_low,
        interval_high,
        smallest_effect
    from {{ ref('comparisons') }}
    where is_primary
    union all
    select
        x_cell_id,
        y_cell_id,
        outcome,
        outcome as label,
        n,
        p,
        interval_low,
        interval_high,
        {{ setting('smallest_effect') }} as smallest_effect
    from {{ ref('paired_contrasts') }}
    where outcome = 'recovery'
),

-- A pair that differs on its primary measure is no null, whatever its recovery shows.
judged as (
    select
        tests.*,
        {{ pair_scope('pairs') }},
        pairs.is_itemised,
        pairs.x_name,
        pairs.y_name,
        tests.p >= {{ significance_level() }} as shows_nothing,
        shows_nothing and bool_and(
            case when tests.outcome is distinct from 'recovery' then shows_nothing end
        ) over (partition by tests.x_cell_id, tests.y_cell_id) as is_null,
        greatest(-tests.interval_low, tests.interval_high) / nullif(tests.smallest_effect, 0)
            as reach,
        is_null and reach > 1 as is_open,
        -- On few problems an interval can leave out zero though the exact p is large.
        0 between tests.interval_low and tests.interval_high as spans_zero
    from tests
    inner join {{ ref('int_shared_problems') }} as pairs
        on tests.x_cell_id = pairs.x_cell_id and tests.y_cell_id = pairs.y_cell_id
    where pairs.arm != pairs.vs_arm or pairs.vs_actor_model is not null
    -- Each pair is shown by its primary measure, unless only its recovery is in doubt.
    qualify row_number() over (
        partition by tests.x_cell_id, tests.y_cell_id
        order by
            coalesce(shows_nothing and reach > 1, false) desc,
            tests.outcome = 'recovery' nulls first
    ) = 1
),

worst as (
    select
        *,
        count(*) over finding as n_pairs,
        count(*) filter (where is_null) over finding as n_null,
        count(*) filter (where is_open) over finding as n_open,
        count(*) filter (where is_null is null or (is_null and reach is null)) over finding
            as n_unjudged,
        min(least(collection, vs_collection)) over finding
        = max(greatest(collection, vs_collection)) over finding as has_one_collection
    from judged
    window finding as (partition by benchmark_id)
    qualify row_number() over (
        finding
        order by
            is_open desc nulls last,
            spans_zero desc,
            is_itemised desc,
            reach desc,
            x_cell_id asc,
            y_cell_id asc
    ) = 1
),

touched as (
    select
        benchmark_id,
        list_sort(list([x_cell_id, y_cell_id])) as open_pairs
    from judged
    where is_open
    group by benchmark_id
),

sized as (
    select
        worst.*,
        touched.open_pairs,
        sizes.n_needed,
        least(worst.interval_low, 0) as low,
        greatest(worst.interval_high, 0) as high,
        case
            when worst.outcome is null then {{ message("{low:signed} to {high:signed}") }}
            else {{ message("{low:points} to {high:points} points") }}
        end as span,
        case
            when worst.outcome is null then printf('%.3g', worst.smallest_effect)
            else printf('%.3g points', 100 * worst.smallest_effect)
        end as effect
    from worst
    left join touched on worst.benchmark_id = touched.benchmark_id
    left join {{ ref('detectable_effects') }} as sizes
        on
            worst.vs_actor_model is null
            {% for part in finding_scope()[:6] + ['outcome'] %}
                and worst.{{ part }} = sizes.{{ part }}
            {% endfor %}
)

{{ check(
    'sized',
    about=['case when has_one_collection then collection end as collection', 'benchmark_id'],
    status="case when n_open > 0 then 'warn' when n_unjudged > 0 then 'not_checkable'
        else 'ok' end",
    severity=ratio('n_open', 'n_pairs'),
    touches='open_pairs',
    summary=[
        ('warns', "Contrasts that neither show nor rule out a gap of {effect}: {n_open:count} of
            {n_pairs:count}."),
        ("finding_status = 'not_checkable'", "{n_unjudged:count} of {n_pairs:count} contrasts cannot
            be judged: they have too few problems for an interval, or a score without a `range`."),
        ("finding_status = 'ok' and n_null = 0",
            "{n_null:count} of {n_pairs:count} contrasts are nulls, by p before any adjustment."),
        ("finding_status = 'ok' and n_null > 0", "{n_null:count} of {n_pairs:count} contrasts are
            nulls, and the interval of each lies within {effect} of zero."),
    ],
    detail=[
        ('warns', "In {label}, {y_name} less {x_name} lies anywhere from {span} (n = {n:count},
            p = {p:p})."),
        ('warns and not spans_zero', "Its interval stops short of zero, but on so few differences
            the exact test decides, and that does not rule zero out."),
        ("warns and n_needed > n and outcome != 'recovery'",
            "Showing {effect} would take {n_needed:count} problems."),
        ("warns and n_needed > n and outcome = 'recovery'",
            "Showing {effect} would take {n_needed:count} problems that both begin wrong."),
    ],
    advice="Such a null does not show that there is no effect. Quote its interval, from
        `comparisons` or `paired_contrasts`.",
    needs="two arms run on the same problems",
) }}
