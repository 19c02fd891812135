with submissions as (
    select
        collection,
        arm,
        string_agg(distinct source_file, ', ' order by source_file) as files,
        count(*) as n,
        count(faults) as n_faulty,
        count(*) filter (where not has_traces) as n_without_traces,
        string_agg(
            coalesce(domain, 'no domain') || ': ' || faults, '; ' order by source_file, item_number
        ) as faults
    from {{ ref('int_routing_submission_faults') }}
    group by collection, arm
)

{{ check(
    'submissions', about=['collection', 'arm'], name='routing_submission',
    status="case when n_faulty > 0 then 'fail' when n_without_traces > 0 then 'not_checkable'
        else 'ok' end",
    summary=[
        ('warns', "{n_faulty} of {n} results in {files} are wrong ({faults})."),
        ('not warns and n_without_traces > 0', "The arithmetic of {files} holds, but
            {n_without_traces} of its {n} results have no evaluated traces here."),
        ("finding_status = 'ok'", "All {n} results in {files} add up and equal their traces."),
    ],
    advice=[
        "Write it again with `rolecall export router-result`.",
        ('not warns and n_without_traces > 0',
            "Add the runs of the router that its router_version names."),
    ],
) }}
