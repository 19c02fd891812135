"""Times rolecall beside Inspect's own data frames on one large simulated log.

Each side runs in a fresh process, so its imports count.
"""

import random
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb
import orjson

from benchmarks.measure import ROLECALL, Row, race

MODEL = "sim-wren"
N_SAMPLES, N_TURNS = 10_000, 6
WHEN = "2026-01-01T00:00:00+00:00"
WORDS = [f"word{number}" for number in range(2000)]

DATA_FRAMES = """
import sys
from inspect_ai.analysis import messages_df, samples_df
print(len(samples_df(sys.argv[1], quiet=True)), len(messages_df(sys.argv[1], quiet=True)))
"""
COUNTS = "select (select count(*) from trajectories), (select count(*) from messages)"


def simulate_sample(number: int, dice: random.Random) -> dict[str, Any]:
    """As in Inspect's logs, each call repeats the conversation, with long texts as attachments."""
    usage = {"input_tokens": 400, "output_tokens": 100, "total_tokens": 500}
    messages: list[dict[str, Any]] = []
    quoted: list[dict[str, Any]] = []
    events, attachments = [], {}
    for turn in range(N_TURNS):
        for role in ("user", "assistant"):
            key = f"{number}-{turn}-{role}"
            attachments[key] = " ".join(dice.choices(WORDS, k=40))
            messages.append({"id": key, "role": role, "content": attachments[key]})
            quoted.append({"id": key, "role": role, "content": f"attachment://{key}"})
        choice = {"message": quoted[-1], "stop_reason": "stop"}
        call = {"event": "model", "timestamp": WHEN, "model": MODEL, "input": quoted[:-1]}
        output = {"model": MODEL, "choices": [choice], "usage": usage}
        events.append(call | {"tools": [], "tool_choice": "none", "config": {}, "output": output})
    return {
        "id": number,
        "epoch": 1,
        "uuid": f"sample-{number}",
        "input": messages[0]["content"],
        "target": "word0",
        "scores": {"match": {"value": dice.choice("CI")}},
        "messages": messages,
        "events": events,
        "attachments": attachments,
    }


def write_log(folder: Path, n_samples: int) -> Path:
    path = folder / "2026-01-01T00-00-00+00-00_simulated_sim.eval"
    if path.exists():
        return path
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "SIMULATED.md").write_text("A simulated log, for timing only.\n")
    dice, summaries, partial = random.Random(0), [], path.with_suffix(".partial")
    spec = {"eval_id": "sim", "run_id": "sim", "task_id": "sim", "task": "simulated"}
    rest = {"created": WHEN, "model": MODEL, "dataset": {"samples": n_samples}, "config": {}}
    with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(1, n_samples + 1):
            sample = simulate_sample(number, dice)
            archive.writestr(f"samples/{number}_epoch_1.json", orjson.dumps(sample))
            keys = ("id", "epoch", "uuid", "input", "target", "scores")
            summaries.append({key: sample[key] for key in keys})
        archive.writestr("summaries.json", orjson.dumps(summaries))
        header = {"version": 2, "status": "success", "eval": spec | rest}
        archive.writestr("header.json", orjson.dumps(header))
    return partial.rename(path)


def rows(work: Path) -> Iterator[Row]:
    log, db = write_log(work / f"inspect-{N_SAMPLES}", N_SAMPLES), work / "out/rolecall.duckdb"
    build = [*ROLECALL, "build", log.parent, "--db", db]
    theirs, ours = race([[sys.executable, "-c", DATA_FRAMES, log], build], db.parent)
    with duckdb.connect(db, read_only=True) as connection:
        (counts,) = connection.execute(COUNTS).fetchall()
    if counts != tuple(map(int, theirs.output.split())):
        raise SystemExit(f"Samples and messages differ: {counts} here, {theirs.output} in Inspect.")
    yield Row(f"`build`: {N_SAMPLES:,} samples", ours, "Inspect's data frames", theirs)
