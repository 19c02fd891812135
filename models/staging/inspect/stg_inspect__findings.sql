with logs as (
    select * from {{ ref('stg_inspect__log_counts') }}
),

settings as (
    select
        {{ cell_scope('logs') }},
        logs.source_file,
        settings.name,
        settings.value
    from logs
    inner join {{ ref('stg_inspect__settings') }} as settings
        using (collection, benchmark_id, eval_key)
    where logs.n_loaded > 0 and settings.kind != 'folder'

    {% for name, column in [('task', 'task'), ('model', 'model'), ('scorer', 'score_name')] %}
        union all
        select
            {{ cell_scope('logs') }},
            logs.source_file,
            '{{ name }}' as name,
            logs.{{ column }} as value
        from logs
        where logs.n_loaded > 0
    {% endfor %}
),

mixed_settings as (
    select
        {{ cell_scope('settings') }},
        count(distinct settings.source_file) as n_logs,
        settings.name || ' (' || {{ name_some(quoted('settings.value', '')) }} || ')' as difference
    from settings
    group by {{ cell_scope('settings') }}, settings.name
    having count(distinct settings.value) > 1 and count(distinct settings.source_file) > 1
),

mixed as (
    select
        {{ cell_scope('mixed_settings') }},
        max(mixed_settings.n_logs) as n_logs,
        {{ name_some('mixed_settings.difference', 5) }} as differences
    from mixed_settings
    group by {{ cell_scope('mixed_settings') }}
),

faults as (
    select
        {{ cell_scope('logs') }},
        faults.check_name,
        faults.advice,
        string_agg(
            {{ message('{logs.source_file} {faults.account}') }}, '; ' order by logs.source_file
        ) as accounts
    from {{ ref('stg_inspect__log_faults') }} as faults
    inner join logs on faults.source_file = logs.source_file
    group by {{ cell_scope('logs') }}, faults.check_name, faults.advice
)

{{ check(
    'mixed', about='cell', name='inspect_mixed_evals',
    summary="{n_logs} logs are counted as repeats, but differ in {differences}.",
    detail="Their rates are pooled.",
    advice="If they are different arms, tell them apart with `inspect.arm` in rolecall.yml.",
) }}

union all by name

{{ check(
    'faults', about=finding_scope()[:4] + ['check_name'],
    summary="{accounts}.",
    advice="{advice}",
) }}
