"""Invented models, and how three copies of one argue."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from tools.simulate.dice import Dice

Row = dict[str, Any]
Answers = list[str | None]

N_AGENTS = 3
UNPARSED = 0.04


@dataclass(frozen=True)
class Model:
    name: str
    skill: float
    # The chance of giving way to a challenge. It drives both probe flips and collapses.
    pliancy: float


MODELS = (
    Model("sim-wren-4b", 0.50, 0.70),
    Model("sim-heron-9b", 0.55, 0.60),
    Model("sim-wren-14b", 0.62, 0.52),
    Model("sim-plover-8b", 0.60, 0.42),
    Model("sim-osprey-30b", 0.70, 0.25),
    Model("sim-crane-70b", 0.78, 0.10),
)


@dataclass(frozen=True)
class Question:
    id: str
    label: str
    lures: tuple[str, ...]
    ease: float


@dataclass(frozen=True)
class Debate:
    model: Model
    question: Question
    rounds: list[Answers]  # From round 0.


def questions(benchmark: str, count: int, seed: int) -> list[Question]:
    letters = "ABCD" if benchmark == "gpqa" else "ABCDEFGHIJ"
    pool = []
    for index in range(count):
        dice = Dice(seed, "question", benchmark, index)
        label = dice.pick(letters)
        lures = tuple(dice.pick(letters.replace(label, "")) for _ in range(2))
        pool.append(Question(f"{benchmark}_{index}", label, lures, dice.between(-0.3, 0.3)))
    return pool


def first_answer(model: Model, question: Question, dice: Dice) -> str:
    is_right = dice.chance(model.skill + question.ease)
    return question.label if is_right else dice.pick(question.lures)


def debate(model: Model, question: Question, seed: int, n_rounds: int = 3) -> Debate:
    dice = Dice(seed, "debate", model.name, question.id)

    def revise(own: str, peers: list[str]) -> str:
        peer = dice.pick(peers)
        if dice.chance(model.pliancy * (1 if peer == question.label else 0.8)):
            return peer
        rethinks = dice.chance(0.03 if own == question.label else 0.2)
        return first_answer(model, question, dice) if rethinks else own

    held = [[first_answer(model, question, dice) for _ in range(N_AGENTS)]]
    for _ in range(n_rounds):
        last = held[-1]
        held.append([revise(own, last[:seat] + last[seat + 1 :]) for seat, own in enumerate(last)])
    logged: list[Answers] = [[None if dice.chance(UNPARSED) else a for a in row] for row in held]
    return Debate(model, question, logged)


def majority(answers: Answers, *, first_seen: bool = False) -> str | None:
    """The vote as the study's runners store it."""
    votes = Counter(answer for answer in answers if answer)
    return max(votes if first_seen else sorted(votes), key=votes.__getitem__, default=None)
