{{ config(materialized='ephemeral') }}

select
    contrasts.collection,
    contrasts.benchmark_id,
    contrasts.actor_model,
    contrasts.arm,
    contrasts.vs_collection,
    contrasts.vs_arm,
    'shared_run' as check_name,
    case when shared.n_problems > 0 then 'warn' else 'ok' end as status,
    case
        when shared.n_problems > 0
            then concat(
                'On ', shared.n_problems, ' of ', paired.n, ' paired problems the two arms seem to',
                ' share a run, or part of one: ',
                coalesce(
                    shared.copied_files || ' are the same file, byte for byte',
                    'the transcripts match word for word, and no start time tells them apart'
                ),
                '. Where the arms agree there, they agree by construction, which is no evidence',
                ' that they are alike. Say that the run is shared, or run each arm afresh.'
            )
        else concat(
            'On none of ', paired.n, ' paired problems do the two arms have a copy of one file, or',
            ' of one transcript.'
        )
    end as message
from {{ ref('int_contrasts') }} as contrasts
inner join {{ ref('paired_contrasts') }} as paired
    on contrasts.x_cell_id = paired.x_cell_id and contrasts.y_cell_id = paired.y_cell_id
left join {{ ref('int_shared_runs') }} as shared
    on contrasts.x_cell_id = shared.x_cell_id and contrasts.y_cell_id = shared.y_cell_id
where paired.outcome = 'final'
