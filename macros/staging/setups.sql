{# How set-ups are told apart and named, for every format that logs its settings. #}

{# A query: each of `setups` with each setting of its family, since to leave one alone is a choice
   too. A set-up has a `setup_id`, a `family`, and `settings`: a list of name, value, kind and tier.

   Tiers go from cause to effect. A setting `is_varied`, and so names arms, if it differs between
   set-ups that agree in `alike` and in every earlier tier. #}
{% macro compared_settings(setups, alike) -%}
    with given as (
        select setup_id, family, unnest(settings, recursive := true)
        from {{ setups }}
    ),

    names as (
        select family, name, arg_min_null(kind, (tier, kind)) as kind, min(tier) as tier
        from given
        group by family, name
    ),

    crossed as (
        select
            setups.* exclude (settings),
            names.* exclude (family),
            given.value,
            ({{ alike }}) as alike,
            bit_xor(md5_number(concat_ws('=', names.name, given.value))) over (
                partition by setups.setup_id order by names.tier
                range between unbounded preceding and 1 preceding
            ) as earlier_tiers
        from {{ setups }} as setups
        inner join names on setups.family = names.family
        left join given on setups.setup_id = given.setup_id and names.name = given.name
    ),

    varied as (
        select family, name from crossed
        group by family, name, alike, earlier_tiers
        having count(distinct value) > 1 or count(value) between 1 and count(*) - 1
    )

    select
        * exclude (alike, earlier_tiers),
        (family, name) in (select (varied.family, varied.name) from varied) as is_varied
    from crossed
{%- endmacro %}

{# A query: each set-up's `setup_name`, which is its `agent` with the settings that vary, and its
   `labels`. Set-ups are compared within a `group`. Their `settings` are null if none were logged.

   A setting that varies for one actor is a factor. One that differs only between actors, or along
   with an earlier tier, is a condition, unless its kind says that it is the model's `own`. #}
{% macro describe_setups(setups, group='benchmark_id', has_own_name='false') -%}
    {#- These are conditions even where all agree in them, so that a report can say so. -#}
    {%- set always_stated = [
        'temperature', 'top_p', 'max_tokens', 'reasoning_effort', 'time_limit', 'step_limit',
        'cost_limit', 'data_version', 'simulated_user', 'harness_version', 'cpus', 'memory_mb',
        'storage_mb', 'gpus', 'num_fewshot', 'chat_template', 'do_sample', 'repeats', 'max_errors',
        'speech_complexity', 'retrieval_config',
    ] -%}
    with logged as (
        select
            setup_id,
            actor_model,
            -- Each agent has settings of its own, which only its other set-ups can differ in.
            {{ stable_key([group, 'agent']) }} as family,
            {{ has_own_name }} as has_own_name,
            cast(settings as struct(name string, value string, tier bigint, kind string)[])
                as settings
        from {{ setups }}
        where settings is not null
    ),

    labels as (
        select
            setup_id,
            name,
            value,
            is_varied,
            case
                when kind = 'condition' then case when value is not null or is_varied then kind end
                -- An arm with a name of its own does not say that its limits differ.
                when is_varied and not (has_own_name and ends_with(name, '_limit')) then 'factor'
                when list_contains({{ always_stated }}, name)
                    then case when value is not null then 'condition' end
                when
                    kind is null
                    and count(distinct coalesce(nullif(value, 'false'), ''))
                        over (partition by family, name) > 1
                    then 'condition'
            end as label_kind
        from ({{ compared_settings('logged', alike='setups.actor_model') }})

        union all

        select setup_id, 'agent', agent, false, 'factor'
        from {{ setups }}
        where agent is not null
        qualify count(distinct agent) over (partition by {{ group }}) > 1
    ),

    gathered as (
        select
            setup_id,
            string_agg(name || '=' || value, ' ' order by name) filter (where is_varied)
                as differences,
            list({'kind': label_kind, 'name': name, 'value': coalesce(value, 'unset')} order by name)
                filter (where label_kind is not null) as labels
        from labels
        group by setup_id
    )

    select
        setups.setup_id,
        coalesce(
            nullif(concat_ws(' ', setups.agent, case
                when length(gathered.differences) > 60
                    then left(gathered.differences, 50) || '...' || left(md5(gathered.differences), 6)
                else gathered.differences
            end), ''),
            'default'
        ) as setup_name,
        gathered.labels
    from {{ setups }} as setups
    left join gathered on setups.setup_id = gathered.setup_id
{%- endmacro %}
