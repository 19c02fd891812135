{{ config(meta={
    'question': "Does an arm score the same when it is run again?",
    'needs': "one arm run on the same problems in two collections",
}) }}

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
        -- A rise confounds only contrasts with other cells. A system on its own has improved.
        delta < 0
        or (collection, benchmark_id) in (select crowded.* from crowded)
        or (vs_collection, benchmark_id) in (select crowded.* from crowded) as would_matter,
        case outcome when 'final' then 'Final accuracy' else 'First-pass accuracy' end as label
    from {{ ref('paired_contrasts') }}
    where arm = vs_arm and outcome in ('final', 'first_pass')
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
)

select
    {{ contrast_scope('reruns') }},
    'rerun_drift' as check_name,
    case
        when reruns.has_drifted then 'warn'
        when reruns.could_drift and reruns.has_moved is not null then 'ok'
        else 'not_checkable'
    end as status,
    reruns.severity,
    concat_ws(
        ' ',
        reruns.sentences,
        case
            when reruns.has_drifted
                then {{ message("Something other than the arm changed, such as the endpoint, and
                    any contrast across these collections includes it. Compare arms within one
                    collection.") }}
            when reruns.has_moved then 'A rise is no warning where it confounds no other contrast.'
            when not reruns.could_drift then 'Too few problems were rerun for any drift to show.'
        end
    ) as message
from reruns
