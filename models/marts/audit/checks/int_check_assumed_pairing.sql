-- Folders become collections, and two folders may well number different problems alike. Where the
-- questions are logged, `different_questions` has the answer.
with unnamed as (
    select
        benchmark_id,
        {{ name_some("collection || ' with ' || vs_collection") }} as collections,
        list_sort(list([x_cell_id, y_cell_id])) as pairs
    from {{ ref('int_shared_problems') }}
    where
        benchmark_id = 'unknown' and collection != vs_collection and questions_differ is null
        -- Whoever names a baseline's path has said that the others pair with it.
        and {{ setting('baseline_path', 'varchar') }} = ''
    group by benchmark_id
)

{{ check(
    'unnamed', about='benchmark',
    touches='pairs',
    summary="Runs of different collections ({collections}) are paired by problem id, though no
        benchmark is named.",
    detail="If they hold different problems, their contrasts mean nothing.",
    advice="Map `benchmark`; a constant will do.",
) }}
