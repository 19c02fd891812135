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
MAPPING = "logs: {files: '*.jsonl', problem: question, actor: model, arm: setup, %s}\n"
MORE_KEYS = {
    "messages": "outcome: right, messages: turns",
    "debates": "gold: gold, messages: {chats: chats}, answers: number",
}
PROBLEMS = 500
# Each shape with what its size counts, and its usual size.
SHAPES = {
    "grid": ("models, each in 4 arms", 150),
    "leaderboard": ("arms", 150),
    "runs": ("runs in one file", 1_000_000),
    "files": ("files of one run", 20_000),
    "messages": ("messages in one run", 20_000),
    "debates": ("debates of five agents and three rounds", 100_000),
}


def write(work: Path, shape: str, size: int) -> Path:
    folder = work / f"{shape}-{size}"
    if (folder / "SIMULATED.md").exists():
        return folder
    folder.mkdir(exist_ok=True)
    (folder / "rolecall.yml").write_text(MAPPING % MORE_KEYS.get(shape, "outcome: right"))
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
            if shape == "debates":
                run |= {"gold": problem, "chats": _chats(problem, skill, dice)}
            yield run | {"question": f"q{problem}", "right": dice.chance(skill)}


def _chats(gold: int, skill: float, dice: Dice) -> list[list[dict[str, str]]]:
    """Each later prompt quotes the other agents, so most of the text is copies, as in real logs."""
    chats: list[list[dict[str, str]]] = [[] for _ in range(5)]
    replies: list[str] = []
    for turn in range(3):
        for seat, chat in enumerate(chats):
            prompt = "\n".join(replies[:seat] + replies[seat + 1 :]) or f"What is number {gold}?"
            answer = gold if dice.chance(skill) else gold + 1 + dice.chance(0.5)
            reply = f"In round {turn}, agent {seat} works it through and gets \\boxed{{{answer}}}."
            chat += [{"role": "user", "content": prompt}, {"role": "assistant", "content": reply}]
        replies = [chat[-1]["content"] for chat in chats]
    return chats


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
