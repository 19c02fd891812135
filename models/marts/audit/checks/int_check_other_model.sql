{{ check(
    ref('int_cell_draws'), about='cell', where='n_by_other_model > 0',
    severity=ratio('n_by_other_model', 'n_runs'),
    summary="{n_by_other_model of n_runs} runs were served by {other_models}, not by
        {actor_model}.",
    detail="The cell's figures mix models.",
    advice="Turn the fallback off and rerun them, or report the mix.",
) }}
