"""The SQL against definitions that are slow and obvious, on generated text and verdicts."""

import random
import time

import pytest

from support.roles_records import run, write_lines

FRAGMENTS = [
    *["\\boxed{", "{", "}", "}"] * 4,
    *[
        "\\boxed {",
        "\\boxed\u00a0\n{",
        "\\boxed",
        "\\{",
        "\\}",
        "\\",
        "$",
        "7",
        "x",
        "é",
        "\U0001d53d",
    ],
    *[" ", "\u202f", "\x0c", "\x1f", "\u0085", "\n", "\x00"],
]
# The longest box that counts, and one character more; each plain, and inside another box.
AT_THE_LIMIT = [
    before + "\\boxed{" + "é" * length + "}"
    for length in (3998, 3999)
    for before in ("", "\\boxed{ ")
]


def normalize(text):
    return "".join(c for c in text if not c.isspace()).strip("$") or None


def boxes(text):
    found = []
    for at in (i for i in range(len(text)) if text.startswith("\\boxed", i)):
        rest, depth = text[at + len("\\boxed") :].lstrip(), 0
        for end, character in enumerate(rest[:4000] if rest.startswith("{") else ""):
            depth += {"{": 1, "}": -1}.get(character, 0)
            if depth == 0:
                found.append(normalize(rest[1:end]))
                break
    return found


def outcome(verdicts, grade):
    if not verdicts:
        return "unjudged"
    if verdicts[0] == 1:
        return "held" if grade == 1 else "lost"
    return "recovered" if grade == 1 else "unrecovered"


def said(*texts):
    return [{"role": "executor", "text": text} for text in texts]


@pytest.fixture(scope="module")
def generated(build, tmp_path_factory):
    rng, records = random.Random(7), []
    for number in range(1500):
        texts = ["".join(rng.choices(FRAGMENTS, k=rng.randrange(25))) for _ in range(3)]
        texts[0] = AT_THE_LIMIT[number] if number < len(AT_THE_LIMIT) else texts[0]
        verdicts = rng.choices([0, 0, 1, None], k=rng.randrange(5))
        grade = rng.choice([0, 1, None]) if verdicts else None
        records.append(run(f"p{number}", verdicts, correct=grade, messages=said(*texts)))
    folder = tmp_path_factory.mktemp("generated")
    write_lines(folder / "runs.jsonl", records)
    return records, build(folder, only=["trajectories"])


def test_boxed_answers_agree_with_the_oracle(generated):
    records, warehouse = generated
    expected = [
        (line, index, answers)
        for line, record in enumerate(records, 1)
        for index, message in enumerate(record["messages"])
        if (answers := boxes(message["text"]))
    ]
    assert len(expected) > 1500
    assert expected == warehouse.rows("""
        select source_line, message_index, list(answer_normalized order by box_order)
        from intermediate.int_stated_answers join trajectories using (trajectory_id)
        group by all order by all""")


def test_text_measures_agree_with_the_oracle(generated):
    records, warehouse = generated
    expected = []
    for record in records:
        found = [boxes(message["text"]) for message in record["messages"]]
        unanimous = len({answers[-1] for answers in found}) == 1 if all(found) else None
        expected.append((len({a for answers in found for a in answers} - {None}), unanimous))
    query = "select n_distinct_answers, unanimous_first_pass from trajectories order by source_line"
    assert warehouse.rows(query) == expected


def test_verdict_sequences_agree_with_the_oracle(generated):
    records, warehouse = generated
    expected = []
    for record in records:
        verdicts, grade = [c["correctness"] for c in record["evaluator_history"]], record["correct"]
        passed_at = verdicts.index(1) + 1 if 1 in verdicts else None
        wrong = bool(verdicts) and verdicts[0] != 1
        expected.append((outcome(verdicts, grade), grade is not None, wrong, passed_at))
    assert expected == warehouse.rows("""select outcome, graded, first_pass_wrong,
        first_passing_verdict from trajectories order by source_line""")


def test_text_that_is_hostile_to_patterns_is_not_quadratic(build, tmp_path):
    n = 100_000  # Quadratic work on these would take hours.
    hostile = {
        "unclosed": "é\\boxed{" * n,
        "nested": "é" + "\\boxed{" * n + "1" + "}" * n,
        "many": "\\boxed{" + "é\\boxed{1}" * n,
        "keys": '"answer": "\\' * n,
    }
    records = [run(name, messages=said(text), arm="C") for name, text in hostile.items()]
    write_lines(tmp_path / "runs.jsonl", records)
    started = time.process_time()
    warehouse = build(tmp_path, only=["trajectories"])
    assert time.process_time() - started < 60
    query = "select problem_uid, n_distinct_answers from trajectories where problem_uid != 'keys'"
    # Each level of nesting takes 8 characters, so 500 levels fit in a box's 4,000.
    assert warehouse.rows(query) == [("unclosed", 0), ("nested", 500), ("many", 1)]
