select
    {{ cell_scope('board') }},
    board.measure,
    board.ranked_mean,
    board.rank,
    board.rank_low,
    board.rank_high,
    board.n_cells
from {{ ref('leaderboard') }} as board
window measured as (partition by board.benchmark_id, board.measure)
qualify
    board.rank_low > board.rank_high
    or greatest(board.rank, board.rank_high) > board.n_cells
    or (board.rank is null) != (board.ranked_mean is null)
    or min(board.rank) over measured != 1
    or board.rank < max(board.rank) over (
        measured order by board.ranked_mean * case when board.lower_is_better then 1 else -1 end
    )
