{{ config(materialized='ephemeral') }}

select
    trajectory_id,
    basis,
    correct_label as gold,
    n_rounds,
    {{ setting('debate_endpoint_round', 'bigint') }} as endpoint,
    unreadable_grade is null as is_gradable,
    true as grades_run,
    true as is_side_by_side
from {{ ref('stg_debate__debates') }}
