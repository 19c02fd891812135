select
    *,
    -- Fewer labels leave more open, and that alone does not contradict the judge.
    case
        when delta is null then null
        when verdict = judge_verdict then false
        when verdict in ('better', 'worse') then true
        when judge_verdict = 'inconclusive' then false
        else
            coalesce(judge_delta not between interval_low and interval_high, false)
            or (
                judge_verdict != 'equivalent'
                and (verdict = 'equivalent' or delta / judge_delta < 0.5)
            )
    end as changes_verdict
from query_table(relation)
