with calls as (
    select
        *,
        party = 'team' as by_team
    from ({{ with_whole_tokens(ref('stg_inspect__logged_calls')) }})
),

-- Providers answer under a name of their own, so only a departure from the usual one tells.
usual_names as (
    select
        benchmark_id,
        model,
        served_by
    from calls
    where served_by is not null
    group by benchmark_id, model, served_by
    qualify row_number() over (
        partition by benchmark_id, model
        order by ends_with(model, served_by) desc, count(*) desc, served_by asc
    ) = 1
)

select
    calls.source_file,
    calls.record_number,
    max(case when calls.by_team and calls.is_total is null then calls.position end) + 1
        as last_call_number,
    arg_max(calls.stop_reason, case when calls.by_team then calls.position end) as stop_reason,
    bool_and(case when calls.by_team then calls.is_cached end) as is_replay,
    -- The totals that a sample states for each model, where its calls do not give them.
    {% for prefix, whose in [('', 'calls.by_team'), ('other_', 'not calls.by_team')] %}
        {% set own = 'case when calls.is_total and ' ~ whose ~ ' then calls.' %}
        {{ total(own ~ 'whole_input end') }} as {{ prefix }}input_tokens,
        {{ total(own ~ 'whole_output end') }} as {{ prefix }}output_tokens,
        case
            when count({{ own }}cost_usd end) = count({{ own }}position end)
                then {{ repeatable_sum(own ~ 'cost_usd end') }}
        end as {{ prefix }}cost_usd,
    {% endfor %}
    min(case when calls.by_grader then calls.model end) as evaluator_model,
    min(
        case
            when calls.by_team
                then coalesce(calls.fallback_model, nullif(calls.served_by, usual_names.served_by))
        end
    ) as other_model
from calls
left join usual_names
    on calls.benchmark_id = usual_names.benchmark_id and calls.model = usual_names.model
group by calls.source_file, calls.record_number
