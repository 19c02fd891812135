with crowded as (
    select
        collection,
        benchmark_id
    from {{ ref('int_cells') }}
    group by collection, benchmark_id
    having count(*) > 1
),

outcomes as (
    select
        *,
        -- A rise confounds only contrasts with other cells. A system on its own has improved,
        -- and one that does not name its model may be another system.
        (delta < 0 and actor_model != 'unknown')
        or (collection, benchmark_id) in (select crowded.* from crowded)
        or (vs_collection, benchmark_id) in (select crowded.* from crowded) as would_matter,
        case outcome when 'final' then 'Final accuracy' else 'First-pass accuracy' end as label
    from {{ ref('paired_contrasts') }}
    where
        arm = vs_arm and outcome in ('final', 'first_pass')
        -- The other paths are then other systems, whatever their logs call them.
        and {{ setting('baseline_path', 'varchar') }} = ''
    -- Each rerun is held against the earliest collection that shares problems with it, which shows
    -- a slow drift, and against the one before it, which shows a fall after a rise.
    qualify contrast_order in (
        min(contrast_order) over (partition by y_cell_id),
        max(contrast_order) over (partition by y_cell_id)
    )
),

reruns as (
    select
        {{ contrast_scope('outcomes') }},
        -- Either outcome may raise the alarm, so each gets its share of the level.
        min(outcomes.p) * count(outcomes.p) < {{ setting('audit_alpha') }} as has_moved,
        outcomes.actor_model = 'unknown'
        and min(outcomes.p) * count(outcomes.p) < {{ setting('audit_alpha') }} as may_be_two_models,
        coalesce(
            min(case when outcomes.would_matter then outcomes.p end) * count(outcomes.p)
            < {{ setting('audit_alpha') }},
            false
        ) as has_drifted,
        {{ severity('max(abs(outcomes.delta))', 'max(outcomes.n)') }} as severity,
        -- The smallest p-value that so many problems allow: all of them moving one way.
        2 * power(0.5, max(outcomes.n)) * count(outcomes.p)
        < {{ setting('audit_alpha') }} as could_drift,
        string_agg(
            {{ message('{label} moved by {delta:points} points from {collection} to {vs_collection}
                (n = {n:count}, p = {p:p}).') }},
            ' ' order by outcomes.outcome
        ) as sentences
    from outcomes
    group by {{ contrast_scope('outcomes') }}
),

-- Between an arm and its own rerun, the drift is the result. It confounds the other pairs.
confounded as (
    select
        {{ cell_scope('reruns') }},
        reruns.vs_collection,
        list_sort(list([pairs.x_cell_id, pairs.y_cell_id])) as pairs
    from reruns
    inner join {{ ref('int_shared_problems') }} as pairs
        on
            reruns.benchmark_id = pairs.benchmark_id
            and list_sort([reruns.collection, reruns.vs_collection])
            = list_sort([pairs.collection, pairs.vs_collection])
    where
        reruns.has_drifted
        and list_contains([pairs.actor_model, pairs.vs_actor_model], reruns.actor_model)
        and not (
            pairs.vs_actor_model is null and reruns.arm = pairs.arm and pairs.arm = pairs.vs_arm
        )
    group by all
)

{{ check(
    'reruns left join confounded using (benchmark_id, actor_model, arm, collection, vs_collection)',
    about=finding_scope()[:6],
    status="case
        when has_drifted then 'warn'
        when may_be_two_models then 'not_checkable'
        when could_drift and has_moved is not null then 'ok'
        else 'not_checkable'
    end",
    severity='severity',
    touches='case when warns then coalesce(pairs, []) end',
    summary="{sentences}",
    detail=[
        ('warns', "Something other than the arm changed, such as the endpoint, and any contrast
            across these collections includes it."),
        ('may_be_two_models', "The logs do not name the model, so these may be two models."),
        ('has_moved and not warns and not may_be_two_models',
            "A rise is no warning where it confounds no other contrast."),
        ('not could_drift and has_moved is not true',
            "Too few problems were rerun for any drift to show."),
    ],
    advice="Compare arms within one collection.",
    needs="one arm run on the same problems in two collections",
) }}
