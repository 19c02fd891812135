select
    benchmark_id,
    case when count(*) filter (where n_correct = 0) > 0 then 'warn' else 'ok' end as status,
    'No run solved ' || count(*) filter (where n_correct = 0) || ' of ' || count(*) || ' problems.'
        as summary,
    case when status = 'warn' then 'Check their gold answers.' end as advice
from {{ ref('problems') }}
where n_with_outcome > 0
group by benchmark_id
