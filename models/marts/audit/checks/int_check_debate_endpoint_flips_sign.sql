{{ debate_rule_check(
    'endpoint',
    unchecked="These debates log no other endpoint to compare, such as a round past the third.",
) }}
