select
    trajectory_id,
    message_index,
    round_number,
    seat,
    answer,
    n_chars is not null as has_text,
    finish_reason,
    cost_usd
from {{ ref('stg_debate__turns') }}
