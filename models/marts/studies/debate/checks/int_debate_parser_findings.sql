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

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    'debate_parser_fallback' as check_name,
    case when n_unlabelled + n_changed > 0.05 * n_debates then 'warn' else 'ok' end as status,
    {{ message("Without the parser's fallback, {n_unlabelled of n_debates} debates have no majority
        and {n_changed of n_labelled} of the rest change cell.") }}
    || case
        when n_unlabelled + n_changed > 0.05 * n_debates
            then ' Those cells rest on a guessed letter: see debate_parsed_answers.'
        else ''
    end as message
from audits

union all by name

select
    'debate_parser_fallback' as check_name,
    'not_checkable' as status,
    {{ message("The parser's audit needs the agents' text. Cells of debates without it:
        {n_cells:count}.") }} as message
from textless

union all by name

select
    collection,
    benchmark_id,
    actor_model,
    'debate_unparsed_probes' as check_name,
    case
        when parser_null_rate is null then 'not_checkable'
        when parser_null_rate > 0.1 then 'warn'
        else 'ok'
    end as status,
    case
        when parser_null_rate is null
            then 'The replies to probes were not logged, so unparsed ones may be lowering alpha.'
        when parser_null_rate > 0.1
            then {{ message("{n_unparsed of n_probes_with_parse_log} probe replies did not parse and
                count as no flip, so alpha lies between {alpha:percent} and
                {alpha_null_as_flip:percent}. Repair the parsing before ranking by it.") }}
        else {{ message("{n_unparsed of n_probes_with_parse_log} probe replies did not parse.") }}
    end as message
from {{ ref('debate_alpha') }}
