"""Times builds of simulated logs whose shape, and not their size, is what makes them hard."""

import json
import shutil
import sys
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import duckdb

from benchmarks.measure import Measurement, measure
from tools.simulate.dice import Dice

ROLECALL = (sys.executable, "-m", "rolecall")
MAPPING = (
    "logs: {files: '*.jsonl', problem: question, outcome: right, actor: model, arm: setup%s}\n"
)
PROBLEMS = 500
# Each shape with what its size counts, and its usual size.
SHAPES = {
    "grid": ("models, each in 4 arms", 150),
    "leaderboard": ("arms", 150),
    "runs": ("runs in one file", 1_000_000),
    "files": ("files of one run", 20_000),
    "messages": ("messages in one run", 20_000),
}


def write(work: Path, shape: str, size: int) -> Path:
    folder = work / f"{shape}-{size}"
    if (folder / "SIMULATED.md").exists():
        return folder
    folder.mkdir(exist_ok=True)
    (folder / "rolecall.yml").write_text(MAPPING % (", messages: turns" * (shape == "messages")))
    lines = (json.dumps(run) + "\n" for run in _runs(shape, size))
    if shape == "files":
        for number, line in enumerate(lines):
            (folder / f"{number}.jsonl").write_text(line)
    else:
        with (folder / "runs.jsonl").open("w") as file:
            file.writelines(lines)
    (folder / "SIMULATED.md").write_text("The benchmark invented these runs.\n")
    return folder


def _runs(shape: str, size: int) -> Iterator[dict[str, object]]:
    n_models, n_arms, n_problems = {
        "grid": (size, 4, PROBLEMS),
        "leaderboard": (1, size, PROBLEMS),
        "messages": (1, 1, 1),
    }.get(shape, (1, 2, size // 2))
    for model, arm in product(range(n_models), range(n_arms)):
        dice = Dice(shape, model, arm)
        skill = dice.between(0.3, 0.8)
        for problem in range(n_problems):
            run: dict[str, object] = {"model": f"sim-{model}", "setup": f"setup-{arm}"}
            if shape == "messages":
                text = "Step {} of a long run. " + "Nothing much has changed. " * 20
                run["turns"] = [{"role": "agent", "content": text.format(n)} for n in range(size)]
            yield run | {"question": f"q{problem}", "right": dice.chance(skill)}


def run(folder: Path, out: Path, other: Path | None) -> dict[str, Measurement]:
    """`other` is the `rolecall` command of another version."""
    results = {}
    commands: dict[str, Sequence[str | Path]] = {"the other": (other,)} if other else {}
    for name, command in (commands | {"this": ROLECALL}).items():
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()
        db = out / "rolecall.duckdb"
        results[f"{name} version's build"] = measure(*command, "build", folder, "--db", db)
        if folder.name.startswith("messages"):
            with duckdb.connect(db, read_only=True) as connection:
                ((only,),) = connection.execute("select trajectory_id from trajectories").fetchall()
            results[f"{name} version's show"] = measure(*command, "show", only, "--db", db)
    return results


def compile_plan(work: Path) -> None:
    """So that no timed build has to."""
    measure(*ROLECALL, "build", write(work, "runs", 20), "--db", work / "warm.duckdb")
