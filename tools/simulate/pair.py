"""Writes the simulated logs of `examples/pair` into the named folder, and grades beside it."""

import json
import sys
from pathlib import Path

from tools.simulate.dice import Dice

N_PROBLEMS, N_CHECKED = 60, 30
# The share of problems that each system can solve, and its max_tokens.
SYSTEMS = {"solo": (0.55, 512), "team": (0.82, 2048)}
TOPICS = {
    "shopping": "A shop has {a} boxes of {b} pens, and sells {c} pens. How many are left?",
    "travel": "A bus goes {a} km an hour for {b} hours, then {c} km back. How far out is it?",
    "farming": "A farm has {a} rows of {b} trees, and fells {c} trees. How many stand?",
}


def run(system: str, number: int) -> tuple[dict[str, object], bool]:
    """The record, which has a judge's grade, and whether its answer is really right."""
    problem, own = Dice("problem", number), Dice(system, number)
    topic = list(TOPICS)[number % len(TOPICS)]
    a, b, c = problem.integer(23, 89), problem.integer(4, 9), problem.integer(11, 60)
    skill, max_tokens = SYSTEMS[system]
    is_right = (problem.unit() if own.chance(0.8) else own.unit()) < skill
    slips = not is_right or (system == "team" and own.chance(0.4))
    # The judge takes a reviewer's word for it.
    fools_judge = system == "team" and not slips and Dice("judge", number).chance(0.6)

    def working(product: int) -> str:
        return f"{a} x {b} = {product}\n{product} - {c} = {product - c}\nAnswer: {product - c}"

    first_try = working(a * b + (10 if slips or fools_judge else 0))
    turns = [("user", TOPICS[topic].format(a=a, b=b, c=c)), ("solver", first_try)]
    if system == "team" and slips and is_right:
        turns += [("reviewer", f"Check {a} x {b}: the carry is off."), ("solver", working(a * b))]
    elif system == "team":
        turns += [("reviewer", "I agree.")]
    record = {
        "id": f"q{number:02}",
        "topic": topic,
        "correct": is_right,
        "max_tokens": max_tokens,
        "cost_usd": round((len(turns) - 1) * own.between(0.0015, 0.0025), 4),
        "messages": [{"role": role, "content": text} for role, text in turns],
    }
    return record, is_right and not fools_judge


if __name__ == "__main__":
    numbers = range(1, N_PROBLEMS + 1)
    checked = sorted(sorted(numbers, key=lambda number: Dice("checked", number).unit())[:N_CHECKED])
    grades = ["id,system,correct\n"]
    for system in SYSTEMS:
        folder = Path(sys.argv[1], system)
        folder.mkdir(parents=True, exist_ok=True)
        lines = (json.dumps(run(system, number)[0]) + "\n" for number in numbers)
        (folder / "runs.jsonl").write_text("".join(lines), encoding="utf-8")
        grades += [f"q{k:02},{system},{'yes' if run(system, k)[1] else 'no'}\n" for k in checked]
    beside = Path(f"{Path(sys.argv[1])}-grades")
    beside.mkdir(exist_ok=True)
    (beside / "people.csv").write_text("".join(grades), encoding="utf-8")
