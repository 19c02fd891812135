with evaluations as (
    select distinct unnest(evaluations) as name
    from {{ ref('stg_otel__records') }}
),

needs as (
    select
        'problem' in options.names as has_problem,
        'outcome' in options.names or len(options.scores) > 0 as has_verdict,
        (select min(evaluations.name) from evaluations) as evaluation
    from {{ span_options() }} as options
    where exists (select 1 from {{ ref('stg_otel__runs') }})
),

contested as (
    select
        run_key,
        min(key) as key
    from {{ ref('stg_otel__values') }}
    where is_contested
    group by run_key
),

cells as (
    select
        {{ cell_scope('runs') }},
        count(*) as n_runs,
        count(contested.run_key) as n_contested,
        {{ name_some('contested.key') }} as keys,
        count(*) filter (where not runs.has_root) as n_rootless,
        bool_or(runs.is_named_by_place) as is_named_by_place,
        bool_and(runs.given_arm is null and runs.named_repeat is null)
        and count(*) > count(distinct runs.problem_uid) as has_unnamed_repeats
    from {{ ref('stg_otel__runs') }} as runs
    left join contested on runs.run_key = contested.run_key
    group by {{ cell_scope('runs') }}
)

select
    'otel_no_pass' as check_name,
    'not_checkable' as status,
    case
        when has_verdict
            then {{ message("Each trace counts as a problem of its own, so systems cannot be
                compared. Add `problem: ATTRIBUTE` to `spans` in rolecall.yml.") }}
        else concat(
            'Spans do not say ',
            case when not has_problem then 'which problem a trace is, or ' end,
            'whether it was solved, so no accuracy is given. Name the attributes in rolecall.yml: ',
            '`spans: {problem: task.id, arm: service.name, outcome: ',
            coalesce('evaluations.' || evaluation || '.score', 'task.passed'),
            '}`. A table of grades can be joined instead: see docs/reference/formats.md.'
        )
    end as message
from needs
where not (has_problem and coalesce(has_verdict, false))

union all by name

select
    {{ cell_scope('cells') }},
    'otel_several_values' as check_name,
    'warn' as status,
    {{ message("In {n_contested of n_runs} runs, spans of the same depth disagree on {keys}, and the
        last was taken. Set the run's own value on its root span.") }} as message
from cells
where cells.n_contested > 0

union all by name

select
    {{ cell_scope('cells') }},
    'otel_no_root' as check_name,
    -- Where no trace has one, the root is in a service that was not exported.
    case when cells.n_rootless < cells.n_runs then 'warn' else 'not_checkable' end as status,
    {{ message("{n_rootless of n_runs} traces lack their root span, as when a run is killed or a
        file is missing. Their tokens, cost and time may be too low.") }} as message
from cells
where cells.n_rootless > 0

union all by name

select
    {{ cell_scope('cells') }},
    'otel_arms' as check_name,
    'not_checkable' as status,
    case
        when cells.is_named_by_place
            then {{ message("Another file or folder has the same problems and settings, so each is
                taken for an arm. If they are repeats, set `arm` under `spans` in rolecall.yml.") }}
        else {{ message("Traces of one problem are taken for repeats. If they are of different
            systems, set `arm` under `spans` in rolecall.yml.") }}
    end as message
from cells
where cells.is_named_by_place or cells.has_unnamed_repeats
