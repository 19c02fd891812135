"""Small generated problems, each with its right answer and a few near misses."""

from collections.abc import Callable
from dataclasses import dataclass
from math import gcd

from tools.simulate.dice import Dice

_GOLDEN_RATIO = 0.6180339887498949


@dataclass(frozen=True)
class Question:
    domain: str
    statement: str
    plan: str
    expression: str
    answer: str
    misses: tuple[str, ...]


@dataclass(frozen=True)
class Problem:
    uid: str
    index: int
    difficulty: float  # From 0 to 1. All arms share it, which is what makes pairing pay.
    question: Question


def _whole(domain: str, statement: str, plan: str, expression: str, value: int) -> Question:
    misses = tuple(str(miss) for miss in (value + 10, value - 1, value * 2))
    return Question(domain, statement, plan, expression, str(value), misses)


def _series(dice: Dice) -> Question:
    last = dice.integer(46, 240)
    return _whole(
        "algebra",
        f"Sum the integers from 1 to {last}.",
        "Pair terms from both ends.",
        f"{last}·{last + 1}/2",
        last * (last + 1) // 2,
    )


def _urn(dice: Dice) -> Question:
    red, blue = dice.integer(3, 19), dice.integer(3, 19)
    balls = red + blue
    ways, draws = red * (red - 1), balls * (balls - 1)

    def fraction(top: int, bottom: int) -> str:
        common = gcd(top, bottom)
        return f"\\frac{{{top // common}}}{{{bottom // common}}}"

    return Question(
        "probability",
        f"Draw two of {red} red and {blue} blue balls. Find P(both red).",
        "Multiply the two draws.",
        f"({red}/{balls})({red - 1}/{balls - 1})",
        fraction(ways, draws),
        (fraction(red * red, balls * balls), fraction(red, balls), fraction(ways, 2 * draws)),
    )


def _diagonals(dice: Dice) -> Question:
    sides = dice.integer(9, 60)
    return _whole(
        "geometry",
        f"Count the diagonals of a convex {sides}-gon.",
        "Count per vertex, then halve.",
        f"{sides}·{sides - 3}/2",
        sides * (sides - 3) // 2,
    )


def _energy(dice: Dice) -> Question:
    mass, speed = 2 * dice.integer(2, 20), dice.integer(3, 30)
    return _whole(
        "physics",
        f"Find the kinetic energy in J of {mass} kg at {speed} m/s.",
        "Use E = mv²/2.",
        f"{mass}·{speed}²/2",
        mass * speed * speed // 2,
    )


def _dilution(dice: Dice) -> Question:
    volume, factor = dice.integer(12, 95), dice.integer(2, 9)
    return _whole(
        "chemistry",
        f"To how many mL must {volume} mL of {factor} M acid be diluted for 1 M?",
        "Moles are conserved.",
        f"{volume}·{factor}",
        volume * factor,
    )


Topics = tuple[Callable[[Dice], Question], ...]
MATHS: Topics = (_series, _urn, _diagonals)
SCIENCE: Topics = (_energy, _dilution)


def make_problems(prefix: str, topics: Topics, count: int, seed: int) -> list[Problem]:
    """The first `count` problems of an endless list that the prefix and the seed fix."""
    dice = Dice(seed, "problems", prefix)
    start = dice.unit()
    return [
        Problem(
            uid=f"{prefix}_{index:04d}",
            index=index,
            # Golden-ratio steps spread evenly, so even a small cell has its nominal accuracy.
            difficulty=(start + index * _GOLDEN_RATIO) % 1,
            question=topics[index % len(topics)](dice),
        )
        for index in range(count)
    ]
