select
    calls.* replace (  -- noqa: RF02
        case
            when calls.by_grader or calls.origin in ('approval', 'review', 'sentinel') then 'judge'
            when calls.by_user or calls.origin in ('environment', 'setup') then 'user'
            when calls.origin = 'tool' and (calls.role is not null or calls.model != logs.model)
                then 'user'
            when not coalesce(calls.is_total and calls.model != logs.model, false) then 'team'
            when calls.model = logs.grader_model then 'judge'
            when calls.model = logs.user_model then 'user'
            else 'team'
        end as party,
        case
            when calls.model = logs.model and calls.fallback_model is null
                then nullif(calls.served_by, '')
        end as served_by
    ),
    logs.benchmark_id
from {{ ref('stg_inspect__parsed_model_calls') }} as calls
inner join {{ ref('stg_inspect__logs') }} as logs on calls.source_file = logs.source_file
