{{ config(materialized='ephemeral') }}

select * exclude (launch, kind, is_named, is_best_of_several, answer, has_no_answer)
from {{ ref('stg_translated__ranked_scores') }}
