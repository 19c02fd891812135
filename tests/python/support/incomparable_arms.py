"""Runs with each fault that makes two arms incomparable, and runs that only resemble them."""

N = 12
LONG = "A reply that is far too long to come out the same by chance. " * 5
CONFIG = {
    "logs": {
        "files": "*/runs.jsonl",
        **{key: key for key in ("benchmark", "problem", "actor", "arm", "repeat", "outcome")},
        **{key: key for key in ("question", "cluster", "answer", "error", "retries", "run_id")},
        **{key: key for key in ("evaluator", "stopping_condition", "started_at")},
        "conditions": ["temperature", "token_limit", "data_version", "simulated_user", "top_p"],
        "messages": {"list": "messages", "finish_reason": "finish"},
    },
    "varies": ["top_p"],
}


def arm(name, n_right, n=N, **fields):
    """The first `n_right` problems pass. A field may be a function of the problem's number."""
    return [
        {"problem": f"p{k}", "actor": "wren", "arm": name, "repeat": 0, "outcome": k < n_right}
        | {"answer": f"{name}{k}"}
        | {key: value(k) if callable(value) else value for key, value in fields.items()}
        for k in range(n)
    ]


def arms(x=None, y=None):
    """Y loses clearly."""
    return arm("x", N, **x or {}) + arm("y", 3, **y or {})


def chat(*turns, **last):
    """User and assistant in turn. Each text may name the problem's number, as `{0}`."""

    def messages(k):
        said = [
            {
                "role": ("user", "assistant")[i % 2],
                "content": turn(k) if callable(turn) else turn.format(k),
            }
            for i, turn in enumerate(turns)
        ]
        return [*said[:-1], said[-1] | {key: value(k) for key, value in last.items()}]

    return {"messages": messages}


def when_wrong(value, otherwise=None):
    return lambda k: value if k >= 3 else otherwise


def shifted(k):
    return f"Q{(k + 1) % N}"


def repeats(first, second):
    return arm("x", N, **first) + arm("x", N, repeat=1, **second) + arm("y", 3)


ASKED = {"question": "Q{}".format}
# By benchmark: the runs, the check that must warn, and words of its message.
FAULTS = {
    "shuffled": (arms(ASKED, {"question": shifted}), "different_questions", "12 of 12"),
    "shuffled_prompts": (
        arms(chat("Q{0}", "a"), chat(shifted, "b")),
        "different_questions",
        "12 are there under another id",
    ),
    "edited_prompt": (
        arms(chat("Q{0}", "a"), chat(lambda k: f"Q{k or 99}", "b")),
        "different_questions",
        "such as id p0",
    ),
    "shuffled_repeats": (
        repeats(chat("Q{0}", "a"), chat(shifted, "b")),
        "different_questions",
        "12 of 12 (100.0%) repeated ids",
    ),
    "padded": (arms(y={"question": lambda k: f"Q{min(k, 5)}"}), "repeated_questions", "has 7 ids"),
    "judges": (arms({"evaluator": "a"}, {"evaluator": "b"}), "unequal_conditions", "grader a vs b"),
    "versions": (
        arms({"data_version": "1.1"}, {"data_version": "1.10"}),
        "unequal_conditions",
        "data_version 1.1 vs 1.10",
    ),
    "limited": (arms(y={"token_limit": 9}), "unequal_conditions", "token_limit not set vs 9"),
    "models": (
        arm("x", N, temperature=0) + arm("x", 3, actor="lark", temperature=1),
        "unequal_conditions",
        "temperature 1 vs 0",
    ),
    "crashed": (
        arms(y={"error": when_wrong("Boom")}),
        "one_sided_failures",
        "-75.0 (worst case) to 0.0 (best case)",
    ),
    "cut": (
        arms(y=chat("Q{0}", "a", finish=when_wrong("length", "stop"))),
        "one_sided_failures",
        "9 cut off",
    ),
    "stopped": (
        arms(y={"stopping_condition": when_wrong("time_limit")}),
        "one_sided_failures",
        "9 stopped by a limit",
    ),
    "blank": (arms(y={"answer": when_wrong(" \n", "z")}), "one_sided_failures", "9 with an empty"),
    "retried": (
        arms({"retries": when_wrong(2)}),
        "one_sided_retries",
        "-75.0 (worst case) to 0.0 (best case)",
    ),
    "copied": (
        repeats(chat("Q{0}", LONG + "{0}"), chat("Q{0}", LONG + "{0}")),
        "dependent_repeats",
        "the repeats are the same, word for word (12 repeats)",
    ),
    "set_ups": (
        repeats({"data_version": 0}, {"data_version": 1}),
        "mixed_config",
        "data_version (0, 1)",
    ),
    "respelt": (arms(y={"problem": "P{}".format}), "no_shared_problems", "`p0` and `P0`"),
    "reused": (
        arms(*({"run_id": f"{side}{{}}".format} | chat("Q{0}", LONG + "{0}") for side in "xy")),
        "shared_run",
        "On 12 of 12",
    ),
    "dying_model": (
        arm("x", N) + arm("x", 3, actor="lark", outcome=when_wrong(None, True)),
        "one_sided_attrition",
        "9 of 12 (75.0%) in lark",
    ),
    "short_model": (
        arm("x", N) + arm("x", 0, n=10, actor="lark"),
        "incomplete_cell",
        "10 of 12 (83.3%) problems that wren ran",
    ),
}
SOUND = {
    "wrapped": arms(chat("Q{0}", "a"), chat("Think first. Q{0}", "b")),
    "greeted": arms(chat("Hello", "a"), chat("Hello", "b")),
    "templates": arms(*(chat(lambda k: f"Task {k % 2}", reply) for reply in "ab")),
    "simulated_user": repeats(
        chat(lambda k: f"Hi, {k // 2}", "a", "So", "b"),
        chat(lambda k: f"Hi, {k // 2}" + ("" if k % 4 else "!"), "a", "So", "c"),
    ),
    "clustered": arms(
        *[{"question": lambda k: f"Q{min(k, 10)}", "cluster": lambda k: min(k, 10)}] * 2
    ),
    "on_purpose": arms({"top_p": 1, "temperature": 1}, {"top_p": 0.5, "temperature": "1.0"}),
    "unknown_user": arms({"simulated_user": "a"}),
    "limit_by_problem": arms({"token_limit": int}, {"token_limit": int}),
    "even_failures": arm("x", 9, error=lambda k: "Boom" if k > 8 else None)
    + arm("y", 0, error=lambda k: "Boom" if k > 8 else None),
    "survived_errors": arms(x={"error": "Recovered"}),
    "answers_left_out": arms(y={"answer": None}),
    "bare_answers": repeats(chat("Q{0}", "B"), chat("Q{0}", when_wrong("D", "B")))[: 2 * N]
    + arm("y", 3, **chat("Q{0}", when_wrong("C", "B"))),
    "samples": arm("x", N, n=2 * N, outcome=True)
    + arm("y", 0)
    + arm("z", 0, problem=lambda k: f"p{N + k}"),
}
SEVEN = [run for name in "abcdefg" for run in arm(name, 6)]
# 700 pairs, of which 55 and 75 are discordant: p is 0.095, and the interval reaches 6.1 points.
NEAR = arm("x", 55, n=700) + arm("y", 0, n=700, outcome=lambda k: 55 <= k < 130)
# Between none and all of five, p is 0.0625, and yet the interval leaves out zero.
TINY = arm("a", 0, n=5) + arm("b", 2, n=5) + arm("c", 5, n=5)
WEEKS = {
    "improves": {"week1": arm("x", 2), "week2": arm("x", N)},
    "falls_back": {"week1": arm("x", 2), "week2": arm("x", N), "week3": arm("x", 2)},
    "dies": {"week1": arm("x", 2), "week2": arm("x", 2, n=4)},
    "order": {"week9": arm("x", N), "week10": arm("x", 2)},
    "dated": {
        "yesterday": arm("x", N, started_at="2026-01-01"),
        "today": arm("x", 2, started_at="2026-01-02"),
    },
    "regraded": {"week1": arm("x", N, evaluator="a"), "week2": arm("y", 3, evaluator="b")},
    "splits": {
        "dev": arms(),
        "test": arms({"problem": "t{}".format}, {"problem": "t{}".format}),
    },
}
