with audits as (
    select * from {{ ref('debate_parser_audit') }}
    where parser = 'no_fallback'
),

textless as (
    select count(*) as n_cells
    from {{ ref('debate_ledger') }}
    inner join {{ ref('debate_runs') }} using (collection, actor_model)
    left join audits using (collection, benchmark_id, actor_model, arm)
    where audits.parser is null
    having count(*) > 0
)

{{ check(
    'audits', name='debate_parser_fallback', about='cell',
    warn='n_unlabelled + n_changed > 0.05 * n_debates',
    summary="Without the parser's fallback, {n_unlabelled of n_debates} debates have no majority
        and {n_changed of n_labelled} of the rest change cell.",
    detail=[('warns', "Those cells rest on a guessed letter.")],
    advice="See `debate_parsed_answers`.",
) }}

union all by name

{{ check(
    'textless', name='debate_parser_fallback', about='study', status="'not_checkable'",
    summary="The parser's audit needs the agents' text.",
    detail="Cells of debates without it: {n_cells:count}.",
) }}

union all by name

{{ check(
    ref('debate_alpha'), name='debate_unparsed_probes',
    about=['collection', 'benchmark_id', 'actor_model'],
    status="case when parser_null_rate is null then 'not_checkable'
        when parser_null_rate > 0.1 then 'warn' else 'ok' end",
    summary=[
        ('parser_null_rate is null',
            "The replies to probes were not logged, so unparsed ones may be lowering alpha."),
        ('parser_null_rate is not null',
            "{n_unparsed of n_probes_with_parse_log} probe replies did not parse."),
    ],
    detail=[('warns', "They count as no flip, so alpha lies between {alpha:percent} and
        {alpha_null_as_flip:percent}.")],
    advice="Repair the parsing before ranking by it.",
) }}
