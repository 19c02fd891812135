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
        count(runs.limit_reached) as n_cut,
        min(runs.limit_reached) as limit_reached,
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

{{ check(
    'cells', about='cell', name='otel_several_values', where='n_contested > 0',
    summary="In {n_contested of n_runs} runs, spans of the same depth disagree on {keys}, and the
        last was taken.",
    advice="Set the run's own value on its root span.",
) }}

union all by name

-- Where no trace has one, the root is in a service that was not exported.
{{ check(
    'cells', about='cell', name='otel_no_root', where='n_rootless > 0',
    status="case when n_rootless < n_runs then 'warn' else 'not_checkable' end",
    summary="{n_rootless of n_runs} traces lack their root span, as when a run is killed or a file
        is missing.",
    detail="Their tokens, cost and time may be too low.",
) }}

union all by name

{{ check(
    'cells', about='cell', name='otel_cut_spans', where='n_cut > 0',
    severity=severity(ratio('n_cut', 'n_runs'), 'n_runs'),
    summary="In {n_cut of n_runs} runs, the SDK dropped a part of some spans at its limit.",
    detail="Tokens and messages that it dropped are null. That befalls the longest runs.",
    advice="Raise {limit_reached}, which is 128 by default, and run them again.",
) }}

union all by name

{{ check(
    'cells', about='cell', name='otel_arms', where='is_named_by_place or has_unnamed_repeats',
    status="'not_checkable'",
    summary=[
        ('is_named_by_place', "Another file or folder has the same problems and settings, so each is
            taken for an arm."),
        ('not is_named_by_place', "Traces of one problem are taken for repeats."),
    ],
    advice=[
        ('is_named_by_place', "If they are repeats, set `arm` under `spans` in rolecall.yml."),
        ('not is_named_by_place', "If they are of different systems, set `arm` under `spans` in
            rolecall.yml."),
    ],
) }}
