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

{{ check(
    'declared_arms cross join known_arms', about='study', where='n_declared > 0',
    warn='without_runs is not null',
    touches='[]',
    summary="{n_logged} of {n_declared} declared arms have runs.",
    advice="What rolecall.yml says of {without_runs} applies to nothing: check the spelling against
        the logged arms ({names}).",
) }}
