select
    trajectory_id,
    round_number,
    seat,
    answer,
    n_chars is not null as has_text,
    finish_reason,
    cost_usd
from {{ ref('stg_debate__turns') }}
