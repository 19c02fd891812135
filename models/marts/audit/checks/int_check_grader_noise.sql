{{ check(
    ref('grader_noise'), about=['collection', 'benchmark_id'],
    warn='noise_floor > ' ~ setting('max_grader_noise'),
    severity='noise_floor',
    summary="{noise_discordant_groups of noise_groups} regraded answers got both a pass and a
        fail.",
    detail=[
        "Each was the same, byte for byte, every time.",
        ('warns', "A run can recover by resubmitting alone, which favours arms that submit more."),
    ],
    advice="Report this floor beside small effects, and never divide by it.",
    needs="an answer that was graded twice on one problem",
) }}
