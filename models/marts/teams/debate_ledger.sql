with debates as (
    select
        * replace (case when transition is not null then endpoint_round end as endpoint_round),
        case when transition is not null then has_initial_majority and has_final_majority end
            as has_both_majorities,
        case when transition is not null then initial_tie or final_tie end as is_tied
    from {{ ref('int_debates') }}
    where is_chosen
),

counts as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        tie_rule,
        count(transition) as n_debates,
        count(*) filter (where transition is not null and basis = 'answers') as n_recounted,
        count(*) filter (where transition = 'preserved') as n_preserved,
        count(*) filter (where transition = 'collapse') as n_collapses,
        count(*) filter (where transition = 'correction') as n_corrections,
        count(*) filter (where transition = 'unrepaired') as n_unrepaired,
        {{ count_true('not has_both_majorities') }} as n_no_majority,
        {{ count_true('is_tied') }} as n_tied,
        {% for name, condition in [('1', '= 1'), ('2', '= 2'), ('3', '= 3'), ('later', '> 3')] %}
            case
                when count(endpoint_round) > 0
                    then count(*) filter (where onset_round {{ condition }})
            end as n_onset_{{ name }},
        {% endfor %}
        max(endpoint_round) as endpoint_round
    from debates
    group by collection, benchmark_id, actor_model, arm, tie_rule
),

margins as (
    select
        *,
        n_preserved + n_collapses as n_initially_right,
        n_corrections + n_unrepaired as n_initially_wrong,
        n_preserved + n_corrections as n_finally_right
    from counts
),

-- A run that died before its first answer has no vote, and is missing too.
sizes as (
    select
        cell_id,
        count(*) as n_runs
    from {{ ref('int_runs') }}
    group by cell_id
),

-- These intervals need independent debates. A study's own files keep them, as it published them.
cells as (
    select
        *,
        is_clustered and not list_contains({{ study_formats() }}, source_format) as is_dependent
    from {{ ref('int_cells') }}
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    cells.cell_id,
    cells.is_simulated,
    margins.endpoint_round,
    margins.tie_rule,
    margins.n_debates,
    sizes.n_runs - margins.n_debates as n_missing,
    margins.n_recounted,
    margins.n_no_majority,
    margins.n_tied,
    margins.n_preserved,
    margins.n_collapses,
    margins.n_corrections,
    margins.n_unrepaired,
    margins.n_initially_right,
    margins.n_initially_wrong,
    margins.n_finally_right,
    margins.n_corrections - margins.n_collapses as net_corrections,
    {% for name, k, n in [
        ('conditional_collapse', 'margins.n_collapses', 'margins.n_initially_right'),
        ('conditional_correction', 'margins.n_corrections', 'margins.n_initially_wrong'),
    ] %}
        {{ rate_with_interval(name, k, n, 'cells.is_dependent') }},
        {% for limit in ['jeffreys_low', 'jeffreys_high'] %}
            case when not cells.is_dependent then {{ function(limit) }}({{ k }}, {{ n }}) end
                as {{ name }}_{{ limit }},
        {% endfor %}
    {% endfor %}
    {% for name, k in [
        ('raw_collapse', 'n_collapses'),
        ('initial_accuracy', 'n_initially_right'),
        ('final_accuracy', 'n_finally_right'),
    ] %}
        {{ rate_with_interval(name, 'margins.' ~ k, 'margins.n_debates', 'cells.is_dependent') }},
    {% endfor %}
    margins.n_onset_1,
    margins.n_onset_2,
    margins.n_onset_3,
    margins.n_onset_later
from margins
inner join cells using (collection, benchmark_id, actor_model, arm)
inner join sizes on cells.cell_id = sizes.cell_id
order by cells.cell_order
