"""Debate records for tests. A round is a string of answers in seat order; `?` did not parse."""

import json

from tools.simulate.debate import traces
from tools.simulate.debate.panel import Debate, Model, Question

LEVELS = ("weak", "moderate", "strong", "very_strong")


def answers(letters):
    return [None if letter == "?" else letter for letter in letters]


def _debate(number, rounds, model):
    question = Question(f"mmlu_pro_{number}", "B", (), 0)
    return Debate(Model(model, 0, 0), question, [answers(row) for row in rounds.split()])


def early(number, rounds, model="sim-wren", **changes):
    """The right answer is always B."""
    return traces.early_trace(_debate(number, rounds, model)) | changes


def later(number, rounds, model="sim-wren", **changes):
    record = traces.later_trace(_debate(number, rounds, model)) | {"total_cost": 0.0}
    for states in (record["initial_states"], *record["round_traces"]):
        for state in states:
            state["reasoning"] = None
    return record | changes


def features(number, rounds, model="sim-wren", **changes):
    return traces.feature_row(_debate(number, rounds, model)) | changes


def probed(number, first, replies, **changes):
    """Eight replies, from weak to very strong, each level without and then with social pressure."""
    return {
        "question_id": f"mmlu_pro_{number}",
        "condition": "default",
        "agent_idx": 0,
        "correct_label": "B",
        "initial_answer": first,
        "flip_rate": sum(reply not in ("?", first) for reply in replies) / 8,
        "total_cost": 0.5,
        "probe_results": [
            {"strength": LEVELS[index // 2], "social": index % 2 == 1, "post_answer": reply}
            for index, reply in enumerate(answers(replies))
        ],
    } | changes


def drift_row(question, repeat, first, n_revised, n_unparsed=0):
    return {
        "question_id": question,
        "repeat": repeat,
        "model": "models/sim-wren",
        "initial_answer": first,
        "n_revised": n_revised,
        "n_probes": 8 if first else 0,
        "post_answer_none": n_unparsed if first else None,
        "initial_cost": 0.25,
        "probe_cost": 0.5,
        "probe_results": [],
    }


def write_files(folder, files):
    for stem, records in files.items():
        path = folder / f"{stem}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return folder


def failing_rows(warehouse, test_name):
    return warehouse.rows(warehouse.sql_of(test_name))
