{# From cause to effect: an argument of the task may choose the solver, and that its limits. #}
{% set kinds = [
    'argument', 'solver', 'parameter', 'model_argument', 'generation', 'limit', 'measurement',
    'file', 'folder', 'other',
] %}
{% set shape = {
    'task': 'string', 'selection': 'string', 'harness_version': 'string', 'scorer': 'string',
    'scorer_options': 'string',
    'settings': [{'kind': 'string', 'name': 'string', 'value': 'string'}],
} %}

with logs as (
    select
        launch as setup_id,
        benchmark_id as family,
        collection,
        actor_model_full as model,
        named_arm,
        unnest({{ parse_json('eval_setup', shape) }})  -- noqa: AL03
    from {{ ref('stg_translated__launches') }}
    where eval_setup is not null
),

setups as (
    select * replace (
        list_transform(
            settings, lambda one: struct_insert(one, tier := list_position({{ kinds }}, one['kind']))
        ) as settings
    )
    from logs
),

-- Evals in sibling folders are two systems if nothing else says why there are two.
compared as (
    {{ compared_settings(
        'setups',
        alike="setups.task, setups.model,
            case when names.kind = 'folder' then setups.collection || setups.selection end",
    ) }}
),

settings as (
    select
        * exclude (value),
        value as given,
        coalesce(value, case when kind = 'limit' then 'none' else 'default' end) as shown,
        min(task) over benchmark = max(task) over benchmark as has_one_task,
        min(case when is_varied then tier end) over benchmark as first_varied_tier
    from compared
    window benchmark as (partition by family)
),

-- A setting that always has the value of a varied argument is that argument by another name.
echoes as (
    select distinct
        settings.family,
        settings.name,
        true as is_echo
    from settings
    inner join settings as arguments on settings.setup_id = arguments.setup_id
    where arguments.kind = 'argument' and arguments.is_varied
    group by settings.family, settings.name, arguments.name
    having bool_and(settings.shown = arguments.shown)
),

labelled as (
    select
        setup_id as launch,
        kind,
        tier,
        name,
        given,
        shown as value,
        is_varied,
        case
            -- The calls say which model graded, even where no role does.
            when kind = 'measurement' and name = 'grader' then null
            when kind = 'measurement' or name = 'sandbox' then 'condition'
            when kind = 'limit' and named_arm is not null and is_echo is null then 'condition'
            when is_varied then 'factor'
            when is_echo then null
            when kind in ('generation', 'limit', 'other') then 'condition'
            -- Two models should get one prompt, unless the task or an argument chose another.
            when
                kind in ('argument', 'solver', 'parameter') and has_one_task
                and tier <= coalesce(first_varied_tier, tier)
                then 'condition'
        end as label_kind
    from settings
    left join echoes using (family, name)

    {% for name in ['task', 'model', 'scorer', 'scorer_options', 'harness_version'] %}
        union all by name
        select
            setup_id as launch,
            '{{ "identity" if loop.index <= 3 else "version" }}' as kind,
            '{{ name }}' as name,
            {{ name }} as value,
            {{ "'condition'" if loop.index >= 3 else "null" }} as label_kind
        from logs
    {% endfor %}
)

-- An argument of the task may be called `scorer`.
select
    * replace (
        case
            when row_number() over (partition by launch, label_kind, name order by value desc) = 1
                then label_kind
        end as label_kind
    )
from labelled
