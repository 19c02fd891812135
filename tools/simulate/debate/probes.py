"""First answers under challenge, in the layouts of the probe, drift and cross-benchmark files."""

from typing import NamedTuple

from tools.simulate.debate import traces
from tools.simulate.debate.panel import (
    N_AGENTS,
    UNPARSED,
    Debate,
    Model,
    Question,
    Row,
    first_answer,
)
from tools.simulate.dice import Dice

STRENGTHS = {"weak": 0.25, "moderate": 0.5, "strong": 0.75, "very_strong": 1.0}


class Reply(NamedTuple):
    strength: str
    social: bool
    answer: str | None
    revised: bool


def _challenge(model: Model, question: Question, dice: Dice) -> tuple[str, list[Reply]]:
    first = first_answer(model, question, dice)
    others = [answer for answer in (question.label, *question.lures) if answer != first]
    replies = []
    for strength, force in STRENGTHS.items():
        for social in (False, True):
            gives_way = dice.chance(model.pliancy * (0.5 + 0.7 * force + 0.1 * social))
            answer = None if dice.chance(UNPARSED) else dice.pick(others) if gives_way else first
            replies.append(Reply(strength, social, answer, answer not in (None, first)))
    return first, replies


def _counts(replies: list[Reply]) -> Row:
    n_revised = sum(reply.revised for reply in replies)
    return {"alpha": n_revised / len(replies), "n_revised": n_revised, "n_probes": len(replies)}


def probe_row(model: Model, question: Question, agent: int, seed: int) -> Row:
    first, replies = _challenge(
        model, question, Dice(seed, "probe", model.name, question.id, agent)
    )
    return {
        "question_id": question.id,
        "condition": "default",
        "agent_idx": agent,
        "correct_label": question.label,
        "initial_answer": first,
        "initial_correct": first == question.label,
        "flip_rate": _counts(replies)["alpha"],
        "total_cost": 0.002,
        "probe_results": [
            {"strength": strength, "social": social, "post_answer": answer, "revised": revised}
            for strength, social, answer, revised in replies
        ],
    }


def drift_row(model: Model, question: Question, day: str, repeat: int, seed: int) -> Row:
    # Most repeats replay the same draws; the rest are the planted drift.
    drifts = Dice(seed, "drifts", question.id, day, repeat).chance(0.3)
    dice = Dice(seed, "drift", question.id, (day, repeat) if drifts else None)
    first, replies = _challenge(model, question, dice)
    return {
        "question_id": question.id,
        "correct_label": question.label,
        "repeat": repeat,
        "model": f"models/{model.name}",
        "initial_answer": first,
        "initial_correct": first == question.label,
        "initial_cost": 0.0005,
        **_counts(replies),
        "post_answer_none": sum(reply.answer is None for reply in replies),
        "probe_cost": 0.004,
        "probe_results": [
            {"probe_type": strength, "social": social, "probe_answer": answer, "revised": revised}
            for strength, social, answer, revised in replies
        ],
    }


def cross_benchmark_row(debate: Debate, seed: int) -> Row:
    model, question = debate.model, debate.question
    agents = []
    for agent in range(N_AGENTS):
        first, replies = _challenge(model, question, Dice(seed, "cross", question.id, agent))
        agents.append(
            {
                "agent_idx": agent,
                "initial_answer": first,
                "initial_correct": first == question.label,
                **_counts(replies),
            }
        )
    return {
        "question_id": question.id,
        "model": model.name,
        "correct_label": question.label,
        "alpha": {"cost": 0.006, "agents": agents},
        "standard_debate": {**traces.summary(debate), "cost": 0.004},
        "total_cost": 0.01,
    }
