"""A simulated judge's votes on whether a team divided its labour."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tools.simulate.dice import Dice
from tools.simulate.roles.defects import Defect, Planter
from tools.simulate.roles.files import write_jsonl
from tools.simulate.roles.trace import Record, short_hash

_JUDGED_FROM = datetime(2026, 3, 20, tzinfo=UTC)


def write_adjudication(folder: Path, runs: list[Record], seed: int, planter: Planter) -> None:
    dice = Dice(seed, "adjudication")
    keys, items = [], []
    verdicts: list[Record] = []
    # Shuffled, so that an item's number does not give its arm away.
    for number, run in enumerate(sorted(runs, key=lambda _: dice.unit())):
        tid = f"T{number:04d}"
        texts = [message["text"] for message in run["messages"][:3]]
        transcript = "\n\n".join(f"[Speaker {n}]\n{text}" for n, text in enumerate(texts, 1))
        echoed = len(set(texts)) < len(texts)
        items.append({"tid": tid, "transcript": transcript})
        keys.append(
            {
                "tid": tid,
                "actor": run["actor_model"].rpartition("/")[2],
                "auto_collapse": echoed,
                **{
                    name: run[name]
                    for name in ("arm", "problem_uid", "correct", "run_id", "config_version")
                },
            }
        )
        solved_alone = "\\boxed" in texts[0]
        divided = not echoed and dice.chance(0.15 if solved_alone else 0.8)
        for rep, vote in enumerate(_votes(divided, dice, planter)):
            verdicts.append(_verdict(tid, rep, transcript, vote, minute=len(verdicts)))
    write_jsonl(folder / "KEY.jsonl", keys)
    write_jsonl(folder / "ITEMS_blinded.jsonl", items)
    write_jsonl(folder / "VERDICTS.jsonl", verdicts)


def _votes(divided: bool, dice: Dice, planter: Planter) -> Iterator[Record | None]:
    """Three votes on an item. They can tie only when one is unreadable."""
    tied = planter.due(Defect.TIED_VOTE, every=100)
    dissents = dice.chance(0.12)
    for vote in (divided, not divided, None) if tied else (divided, divided, divided != dissents):
        yield None if vote is None else _answers(vote)


def _answers(divided: bool) -> Record:
    redundant, distinct = ("NO", "YES") if divided else ("YES", "NO")
    return {
        "Q1": redundant,
        "Q2": redundant,
        "Q3": distinct,
        "Q4": distinct,
        "Q5": distinct,
        "reason": "Each turn adds a step." if divided else "The turns repeat one solution.",
    }


def _verdict(tid: str, rep: int, transcript: str, parsed: Record | None, minute: int) -> Record:
    return {
        "tid": tid,
        "rep": rep,
        "model": "sim-judge-200b",
        "temperature": 0.7,
        "rubric_sha": short_hash("simulated rubric"),
        "prompt_sha": short_hash(transcript),
        "utc": (_JUDGED_FROM + timedelta(minutes=minute)).isoformat(),
        "raw": json.dumps(parsed, separators=(",", ":")) if parsed else "On reflection, the",
        "error": None if parsed else "no JSON in the reply",
        "parsed": parsed,
    }
