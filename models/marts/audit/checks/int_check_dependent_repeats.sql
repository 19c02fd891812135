{{ check(
    ref('int_cell_draws'), about='cell', where='n_repeats > 0',
    warn='has_dependent_repeats',
    severity=ratio('greatest(n_replays, n_copies)', 'n_repeats'),
    cause="case when are_all_copies then 'all' end",
    summary=[
        ('n_replays > 0', "{n_replays of n_repeats} repeats were read from a cache."),
        ('not warns', "No repeat is logged as read from a cache."),
        ('are_all_copies', "On every problem, the repeats are the same, word for word
            ({n_repeats:count} repeats)."),
        ('not are_all_copies and (n_copies > 0 or n_replays = 0)',
            "{n_copies of n_repeats} repeats have the long replies of another, word for word."),
    ],
    detail=[('warns', "Copies are no new evidence, and pull pass@k and pass^k toward pass@1.")],
    advice="Rerun without the cache or with sampling, or keep one run of each.",
    needs="repeats with their replies, or a record of what came from a cache",
) }}
