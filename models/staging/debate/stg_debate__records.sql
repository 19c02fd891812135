with identities as (
    select * from {{ ref('stg_debate__identities') }}
),

-- The JSONL and CSV feature files hold the same rows.
features as (
    select
        *,
        'debate_traces_' || replace({{ label_or_unknown('logged_model') }}, '/', '_') as own_run,
        first_value(source_file || ':' || source_line) over twins as first_seen_at,
        row_number() over twins > 1 as is_copy
    from identities
    where kind = 'debate_features'
    window twins as (partition by logged_model, problem_uid, nth_in_file order by source_file)
),

models as (
    select distinct
        logged_model,
        own_run
    from features
),

-- A feature row derives from the run named after its model, or from an early trace of that model.
candidates as (
    select
        models.logged_model,
        traces.problem_uid,
        traces.collection,
        traces.release_run,
        traces.stem = models.own_run as is_own_run,
        traces.source_file || ':' || traces.source_line as seen_at,
        traces.stored_initial_right,
        traces.stored_final_right,
        row_number() over (
            partition by models.logged_model, traces.problem_uid
            order by traces.stem != models.own_run, traces.source_file, traces.record_number
        ) as nth
    from models
    inner join identities as traces
        on
            models.own_run = traces.stem
            or (traces.is_vintage_a and models.logged_model = traces.logged_model)
    where traces.kind = 'debate' and traces.source_file = traces.original_file
),

-- Under another name, a trace is the rows' source only if it tells the same story throughout.
traced as (
    select
        features.source_file,
        features.record_number,
        features.logged_model,
        candidates.collection,
        candidates.release_run,
        candidates.seen_at,
        features.stored_initial_right != candidates.stored_initial_right
        or features.stored_final_right != candidates.stored_final_right as contradicts_trace
    from features
    inner join candidates
        on
            features.logged_model = candidates.logged_model
            and features.problem_uid = candidates.problem_uid
            and features.nth_in_file = candidates.nth
    qualify
        candidates.is_own_run
        or not bool_or(contradicts_trace) over (
            partition by features.logged_model, candidates.collection
        )
),

traced_runs as (
    select
        logged_model,
        min(collection) as collection,
        min_by(release_run, collection) as release_run
    from traced
    group by logged_model
),

placed as (
    select
        identities.* exclude (collection, release_run),
        coalesce(traced.collection, traced_runs.collection, features.own_run, identities.collection)
            as collection,
        coalesce(traced_runs.release_run, features.own_run, identities.release_run) as release_run,
        traced.contradicts_trace,
        case
            when traced.seen_at is not null then traced.seen_at
            when features.is_copy then features.first_seen_at
            when features.source_file is null and identities.source_file != identities.original_file
                then identities.original_file
        end as kept_at
    from identities
    left join features
        on
            identities.source_file = features.source_file
            and identities.record_number = features.record_number
    left join traced
        on
            identities.source_file = traced.source_file
            and identities.record_number = traced.record_number
    left join traced_runs on features.logged_model = traced_runs.logged_model
),

modelled as (
    select
        placed.*,
        coalesce(
            known.actor_model,
            -- The harness puts a prefix before the model in some of its files, and not in others.
            {{ actor_name("regexp_replace(placed.named_model, '^(vllm|models)/', '')") }}
        ) as actor_model,
        case
            when placed.problem_uid is null then 'no_problem_id'
            when placed.kept_at is not null then 'duplicate'
        end as set_aside_reason
    from placed
    left join {{ ref('debate_release_runs') }} as known on placed.release_run = known.run
)

-- A question that comes again in one file is a repeat, not a copy: the study counts both.
select
    *,
    row_number() over (
        partition by collection, actor_model, problem_uid, set_aside_reason is null
        order by kind = 'debate_features', source_file, record_number
    ) - 1 as replicate
from modelled
