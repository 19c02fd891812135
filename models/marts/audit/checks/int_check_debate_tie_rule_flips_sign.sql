{{ debate_rule_check(
    'tie_rule',
    unchecked="The agents' answers were not logged, so ties stay as they were stored, whatever
        `debate_tie_rule` says.",
) }}
