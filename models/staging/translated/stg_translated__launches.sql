{% set shape = {
    'launch': 'string', 'format': 'string', 'path': 'string', 'run_id': 'string',
    'benchmark': 'string', 'default_benchmark': 'string', 'model': 'string', 'actor': 'string',
    'short_name': 'string', 'agent': 'string', 'arm': 'string', 'seed': 'string',
    'own_arm': 'string', 'may_be_shard': 'boolean', 'is_reported_empty': 'boolean',
    'settings': [{'name': 'string', 'value': 'string', 'tier': 'bigint', 'kind': 'string'}],
    'named': dict.fromkeys(['collection', 'benchmark', 'actor', 'arm'], 'string'),
    'eval_setup': dict.fromkeys(
        ['task', 'selection', 'scorer', 'scorer_options', 'harness_version'], 'string'
    ),
    'plans': [{'file': 'string', 'key': 'string', 'n': 'double', 'is_false_start': 'boolean'}],
    'headlines': [{
        'source_file': 'string', 'run_file': 'string', 'score_name': 'string', 'value': 'double',
        'numerator': 'double', 'denominator': 'double', 'tolerance': 'double', 'note': 'string',
        'check_name': 'string',
    }],
} %}

with named as (
    select
        launches.* exclude (named),  -- noqa: RF03
        launches.named as given,
        coalesce(given['benchmark'], launches.benchmark) as known_benchmark,
        coalesce(launches.short_name, nullif({{ short_model_name('launches.model') }}, '')) as short
    from ({{ assembled('launches', shape) }}) as launches
),

problems as (
    select distinct
        named.format,
        named.known_benchmark,
        case when named.known_benchmark is null then named.launch end as unknown_launch,
        runs.problem
    from named
    inner join {{ ref('stg_translated__logged') }} as runs on named.launch = runs.launch
),

-- A launch that names no benchmark ran that of the others with its problems, if they agree.
adopted as (
    select
        own.unknown_launch as launch,
        min(others.known_benchmark) as benchmark
    from problems as own
    inner join problems as others on own.format = others.format and own.problem = others.problem
    where own.known_benchmark is null and others.known_benchmark is not null
    group by own.unknown_launch
    having count(distinct others.known_benchmark) = 1
)

select
    named.launch,
    named.format as source_format,
    named.path,
    named.run_id,
    coalesce(named.given['collection'], {{ top_folder('named.path') }}) as collection,
    {{ label_or_unknown(
        'coalesce(named.known_benchmark, adopted.benchmark, named.default_benchmark)'
    ) }} as benchmark_id,
    named.model as actor_model_full,
    {{ label_or_unknown("coalesce(
        named.given['actor'],
        nullif(named.actor, ''),
        case
            when min(named.model) over namesakes = max(named.model) over namesakes then named.short
        end,
        named.model
    )") }} as actor_model,
    named.agent,
    named.settings,
    named.eval_setup,
    named.given['arm'] as named_arm,
    named.arm as logged_arm,
    named.seed,
    named.own_arm,
    named.may_be_shard,
    named.plans,
    named.headlines,
    named.is_reported_empty
from named
left join adopted on named.launch = adopted.launch
window namesakes as (partition by named.format, named.short, named.actor is null)
