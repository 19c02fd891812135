{{ config(meta={
    'question': "Does every declared arm have runs?",
}) }}

with logged_arms as (
    select distinct arm from {{ ref('int_runs') }}
),

declared_arms as (
    select
        count(*) as n_declared,
        count(logged_arms.arm) as n_logged,
        string_agg(
            case when logged_arms.arm is null then declared.arm end,
            ', ' order by declared.arm_order
        ) as without_runs
    from {{ ref('stg_config__arms') }} as declared
    left join logged_arms on declared.arm = logged_arms.arm
),

known_arms as (
    select left(string_agg(arm, ', ' order by arm), 200) as names
    from logged_arms
)

select
    'declared_arm_without_runs' as check_name,
    case when declared_arms.without_runs is null then 'ok' else 'warn' end as status,
    concat_ws(
        ' ',
        {{ message("{n_logged} of {n_declared} declared arms have runs.") }},
        case
            when declared_arms.without_runs is not null
                then {{ message("What rolecall.yml says of {without_runs} applies to nothing: check
                    the spelling against the logged arms ({names}).") }}
        end
    ) as message
from declared_arms
cross join known_arms
where declared_arms.n_declared > 0
