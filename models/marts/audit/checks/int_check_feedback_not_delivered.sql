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
        ("evidence = 'text'", "In {n_undelivered of n_runs} runs that went on after a fail, no later
            prompt holds the feedback."),
        ("evidence = 'peers'", "In {n_undelivered of n_runs} debates, no prompt holds a peer's
            reply."),
        ('evidence is null', "The arm is declared to get no feedback, but the logs cannot confirm
            that."),
    ],
    detail=[
        ("evidence = 'flag'", "The logged flag shows this."),
        ("evidence = 'prompts'",
            "In those, the shared history alone explains the length of every prompt."),
        ('warns', "Feedback did not reach those agents, so a contrast with an arm that got it
            changes two things at once."),
        ("is_delivered is null and evidence = 'prompts'", "That does not prove delivery."),
        ("is_delivered is null and evidence = 'text'", "It may have been summarised."),
    ],
    advice=[
        "Rerun the arm with feedback, or report such contrasts with their `caveat`.",
        ('is_delivered is null and evidence is not null',
            "Log whether each prompt held the feedback."),
        ("is_delivered is null and evidence = 'text' and is_declared_delivered is null",
            "If it was meant to arrive word for word, give the arm `feedback_delivered: true`."),
    ],
    needs="a run that went on after a failing verdict, with its feedback and later prompts, or a
        delivery flag",
) }}
