# DyLAN's debates on MATH (github.com/SALT-NLP/DyLAN, exp/MATH/CoT). Each file maps a prompt to
# [the agents' chats, the gold answer, the level, the subject].
logs:
  - files: "prealgebra_*.json"
    records: "@"
    problem: _key
    gold: {field: "_value[1]", match: '^-?\d+$'}
    messages: {chats: "_value[0]"}
    answers: number
