"""A simulated study with a score, a cost, a slice and two factors, read through a mapping."""

import json
from itertools import product
from pathlib import Path

from tools.simulate.dice import Dice

N_PROBLEMS = 48
SUBJECTS = ("biology", "history", "law")
# What each team and aid adds to a rating: notes help a lone writer, and a panel does not.
LIFTS = {
    ("solo", "none"): 0.0,
    ("solo", "notes"): 2.0,
    ("panel", "none"): -0.3,
    ("panel", "notes"): 0.3,
}
WRITERS = {"solo": 1, "panel": 3}
DOLLARS_PER_TOKEN = 4e-6

MAPPING = """\
# How to read the simulated factorial study. The rest of the sample needs no mapping.
logs:
  - files: writing/essays.jsonl
    benchmark: {value: essays}
    actor: model
    problem: id
    outcome: accepted
    scores:
      rating: {field: rating, range: [1, 10]}
    factors: {team: team, aid: aid}
    slices: {subject: subject}
    output_tokens: tokens
    cost_usd: dollars
"""


def write_sample(folder: Path, seed: int) -> int:
    """Adds the study and its mapping to the sample in `folder`, and says how many runs it has."""
    runs = [_run(team, aid, at, seed) for (team, aid), at in product(LIFTS, range(N_PROBLEMS))]
    (folder / "writing").mkdir(exist_ok=True)
    lines = "".join(json.dumps(run) + "\n" for run in runs)
    (folder / "writing" / "essays.jsonl").write_bytes(lines.encode())
    (folder / "rolecall.yml").write_bytes(MAPPING.encode())
    return len(runs)


def _run(team: str, aid: str, number: int, seed: int) -> dict[str, object]:
    ease = Dice(seed, "essay", number).between(3, 7)
    dice = Dice(seed, "essay", number, team, aid)
    merit = ease + LIFTS[team, aid] + dice.between(-1, 1)
    tokens = WRITERS[team] * dice.integer(700, 1100) + (40 if aid == "notes" else 0)
    return {
        "id": f"sim-essay-{number + 1:02}",
        "subject": SUBJECTS[number % len(SUBJECTS)],
        "model": "sim-finch-8b",
        "team": team,
        "aid": aid,
        "accepted": merit + dice.between(-1, 1) > 5.5,
        "rating": round(merit, 1),
        "tokens": tokens,
        "dollars": round(tokens * DOLLARS_PER_TOKEN, 6),
    }
