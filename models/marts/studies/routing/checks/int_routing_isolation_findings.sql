with states as (
    select
        trajectory_id,
        count(*) as n_states,
        count(*) filter (where view_logged) as n_views,
        count(leak) as n_leaks,
        min(source_file || ':' || source_line || ', where ' || leak) as first_leak
    from {{ ref('stg_routing__states') }}
    group by trajectory_id
),

requests as (
    select
        trajectory_id,
        {{ total('n_requests') }} as n_requests,
        {{ total('n_leaking_requests') }} as n_leaks,
        min(case when n_leaking_requests > 0 then decision_id end) as first_leak
    from {{ ref('stg_routing__events') }}
    group by trajectory_id
),

cells as (
    select
        episodes.collection,
        episodes.benchmark_id,
        episodes.actor_model,
        episodes.arm,
        count(*) as n,
        count(*) filter (where states.n_views = states.n_states and not episodes.is_damaged)
            as n_checked,
        coalesce({{ total('states.n_views') }}, 0) as n_views,
        coalesce({{ total('requests.n_requests') }}, 0) as n_requests,
        count(*) filter (where states.n_leaks > 0 or requests.n_leaks > 0) as n_leaking,
        coalesce(min(states.first_leak), 'a request of ' || min(requests.first_leak)) as first_leak
    from {{ ref('routing_episodes') }} as episodes
    left join states on episodes.trajectory_id = states.trajectory_id
    left join requests on episodes.trajectory_id = requests.trajectory_id
    group by episodes.collection, episodes.benchmark_id, episodes.actor_model, episodes.arm
)

{{ check(
    'cells', about='cell', name='routing_isolation',
    status="case when n_leaking > 0 then 'fail' when n_checked < n then 'not_checkable'
        else 'ok' end",
    summary=[
        ('warns', "In {n_leaking} of {n} episodes the router or executor was shown private material,
            so their passes may not be earned."),
        ('not warns and n_checked < n', "What the router saw is not fully logged for {n - n_checked}
            of {n} episodes, so a leak of private material cannot be ruled out."),
        ("finding_status = 'ok'", "None of {n_views} router states and {n_requests} executor
            requests names private material. Workspaces were not searched."),
    ],
    detail=[('warns', "The first is {first_leak}.")],
    advice=[
        "Fix the leak and rerun them.",
        ('not warns and n_checked < n', "Build from run folders, with their
            decision_states.jsonl."),
    ],
) }}
