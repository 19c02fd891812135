"""Whether feedback and peers' replies arrived, read from the prompts; and the checks of answers."""

import pytest

from support.debates import MAPPING, debate, write_logs

FEEDBACK = "The sign of the second term is wrong."
STATUSES = "select arm, status from findings where check_name = ? and arm is not null"


def retried(problem, arm, prompt):
    """The attempts of a run that fails once."""
    return [
        {
            "id": problem,
            "arm": arm,
            "try": number,
            "ok": number,
            "note": FEEDBACK,
            "chat": [{"role": "user", "content": text}, {"role": "assistant", "content": "42"}],
        }
        for number, text in enumerate(["Solve it.", prompt])
    ]


def test_feedback_is_looked_for_in_the_next_prompt(build, tmp_path):
    quoted, silent = f"Try again.\n{FEEDBACK.replace(' ', chr(10))}", "Try again."
    prompts = {
        "one-sided": {"full": [quoted] * 4, "some": [quoted] + [silent] * 3, "none": [silent] * 4},
        "summarised": {"brief": ["Mind the sign."] * 4},
        "declared": {"meant": [silent] * 4},
    }
    records = [
        attempt | {"set": benchmark}
        for benchmark, arms in prompts.items()
        for arm, texts in arms.items()
        for problem, text in enumerate(texts)
        for attempt in retried(problem, arm, text)
    ]
    mapping = """
        logs: {problem: id, benchmark: set, arm: arm, attempt: try, outcome: ok, feedback: note,
          messages: chat}
        arms: {meant: {feedback_delivered: true}}"""
    warehouse = build(write_logs(tmp_path, records, mapping))
    shares = warehouse.rows("select arm, feedback_delivery_rate from feedback_delivery")
    assert dict(shares) == {"full": 1, "some": 0.25, "none": 0, "brief": 0, "meant": 0}
    assert dict(warehouse.rows(STATUSES, "feedback_not_delivered")) == {
        "full": "ok",
        "some": "ok",
        "none": "warn",
        "brief": "not_checkable",
        "meant": "warn",
    }


@pytest.fixture(scope="module")
def debated(build, tmp_path_factory):
    arms = {
        "open": lambda n: debate(n, 1, [1, 1, 2], [1, 1, 1]),
        "apart": lambda n: debate(n, 1, [1, 1, 2], [1, 1, 2], quotes_peers=False),
        "cut off": lambda n: debate(n, 1, [1, 1, 2], [1, 1, 2], quotes_peers=False),
        "mumbling": lambda n: debate(n, 1, [1, 1, None], [1, 1, 1]),
        "tied": lambda n: debate(n, 1, [1, 2], [1, 1] if n else [2, 2]),
    }
    records = [make(n) | {"arm": arm} for arm, make in arms.items() for n in range(20)]
    mapping = MAPPING + "arms: {cut off: {feedback_delivered: true}}"
    return build(write_logs(tmp_path_factory.mktemp("debates"), records, mapping))


def warned(warehouse, check):
    return [arm for arm, status in warehouse.rows(STATUSES, check) if status == "warn"]


def test_peers_are_looked_for_and_only_a_declared_arm_must_hear_them(debated):
    query = "select n_peer_replies, peer_delivery_rate from feedback_delivery where arm = ?"
    assert debated.one(query, "open") == (120, 1)
    assert debated.one(query, "apart") == (120, 0)
    assert warned(debated, "feedback_not_delivered") == ["cut off"]


def test_unparsed_answers_are_a_finding_where_they_fall(debated):
    assert warned(debated, "unparsed_answers") == ["mumbling"]


def test_a_result_that_the_tie_rule_turns_is_a_finding(debated):
    assert warned(debated, "debate_tie_rule_flips_sign") == ["tied"]
