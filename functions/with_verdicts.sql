with tests as (
    select
        columns(  -- noqa: PRS
            lambda name: name not in ('p_holm', 'family_size', 'holm_family_size', 'verdict')
        )
    from query_table(relation)
),

adjusted as (
    {{ holm_adjusted('tests', 'p', ['holm_family']) }}
)

select
    *,
    holm_family_size as family_size,
    case
        when p_holm < {{ significance_level() }}
            then case when (delta < 0) = lower_is_better then 'better' else 'worse' end
        when interval_low >= -smallest_effect and interval_high <= smallest_effect then 'equivalent'
        else 'inconclusive'
    end as verdict
from adjusted
