{{ config(meta={
    'question': "Was each cell run under one configuration?",
    'needs': "a logged configuration version, evaluator or `conditions`",
}) }}

with cells as (
    select
        cell_id,
        collection,
        benchmark_id,
        actor_model,
        arm,
        count(*) as n_runs,
        count(distinct config_version) as n_configs,
        {{ name_some('config_version') }} as configs,
        count(distinct evaluator_model) as n_evaluators,
        {{ name_some('evaluator_model') }} as evaluators
    from {{ ref('int_runs') }}
    group by cell_id, collection, benchmark_id, actor_model, arm
),

labelled as (
    select
        cell_id,
        {{ name_some('name', 8) }} as names,
        string_agg(
            case when is_mixed then name || ' (' || shown || ')' end, '; ' order by name
        ) as mixed
    from {{ ref('int_cell_conditions') }}
    where is_label and not is_incidental
    group by cell_id
)

select
    {{ cell_scope('cells') }},
    'mixed_config' as check_name,
    case
        when greatest(cells.n_configs, cells.n_evaluators) > 1 or labelled.mixed is not null
            then 'warn'
        when cells.n_configs + cells.n_evaluators > 0 or labelled.names is not null then 'ok'
        else 'not_logged'
    end as status,
    concat_ws(
        ' ',
        coalesce(
            'Its runs differ in ' || labelled.mixed || '.',
            case when status = 'ok' then 'No problem differs in ' || labelled.names || '.' end
        ),
        case
            when cells.n_configs > case when status = 'warn' then 1 else 0 end
                then {{ message("Configuration versions in {n_runs:count} runs: {n_configs}
                    ({configs}).") }}
        end,
        case
            when cells.n_evaluators > 0
                then {{ message("Evaluators: {n_evaluators} ({evaluators}).") }}
        end,
        case
            when status = 'warn'
                then {{ message("The cell's rates pool different experiments. Give each its own
                    collection, or waive this if the change could not affect a run.") }}
        end
    ) as message
from cells
left join labelled on cells.cell_id = labelled.cell_id
