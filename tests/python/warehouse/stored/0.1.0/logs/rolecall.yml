logs: {problem: id, arm: arm, outcome: ok, messages: chat}
