{{ check(
    ref('int_delivery_evidence'), about='cell',
    status="case
        when is_delivered then 'ok'
        when not is_delivered then 'warn'
        when evidence is not null or not is_declared_delivered then 'not_checkable'
        else 'not_logged'
    end",
    severity=ratio('n_undelivered', 'n_runs'),
    summary=[
        ("evidence = 'flag'",
            "{n_undelivered of n_runs} runs that went on after a fail got no feedback."),
        ("evidence = 'prompts'",
            "{n_undelivered of n_runs} runs that went on after a fail show no feedback."),
        ('evidence is null', "The arm is declared to get no feedback, but the logs cannot confirm
            that."),
    ],
    detail=[
        ("evidence = 'flag'", "The logged flag shows this."),
        ("evidence = 'prompts'",
            "In those, the shared history alone explains the length of every prompt."),
        ('warns', "Feedback did not reach those agents, so a contrast with an arm that got it
            changes two things at once."),
        ('is_delivered is null and evidence is not null', "That does not prove delivery."),
    ],
    advice=[
        "Rerun the arm with feedback, or report such contrasts with their `caveat`.",
        ('is_delivered is null and evidence is not null',
            "Log whether each prompt held the feedback."),
    ],
    needs="a run that went on after a failing verdict, with a delivery flag or prompt lengths",
) }}
