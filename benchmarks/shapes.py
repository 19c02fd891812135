"""Times builds of simulated logs in several shapes, and the commands that read them."""

import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import ROLECALL, Command, Row, measure, race
from tools.simulate.dice import Dice

MAPPING = "logs: {files: '*.jsonl', problem: question, actor: model, arm: setup, %s}\n"
MORE_KEYS = {
    "messages": "outcome: right, messages: turns",
    "tools": "outcome: right, messages: turns",
    "debates": "gold: gold, messages: {chats: chats}, answers: number",
}
PROBLEMS = 500
SHAPES = [
    ("runs", 200, "runs in one file"),
    ("runs", 1_000_000, "runs in one file"),
    ("files", 20_000, "files of one run"),
    ("leaderboard", 600, f"arms on {PROBLEMS} problems"),
    ("grid", 150, f"models, each in 4 arms on {PROBLEMS} problems"),
    ("messages", 20_000, "messages in one run"),
    ("tools", 8_000, "chats of ten tool calls"),
    ("debates", 20_000, "debates of five agents and three rounds"),
]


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
            if shape == "tools":
                run["turns"] = list(_tool_turns(dice))
            if shape == "debates":
                run |= {"gold": problem, "chats": _chats(problem, skill, dice)}
            yield run | {"question": f"q{problem}", "right": dice.chance(skill)}


def _tool_turns(dice: Dice) -> Iterator[dict[str, object]]:
    yield {"role": "user", "content": "Find the number. " * 20}
    for step in range(10):
        sought, key = f"{dice.between(0, 1)}", f"call_{step}"
        yield {
            "role": "assistant",
            "content": f"It may be {sought}. " * 10,
            "tool_calls": [{"id": key, "function": {"name": "find", "arguments": sought}}],
            "usage": {"prompt_tokens": 100 * (step + 1), "completion_tokens": 5},
        }
        yield {"role": "tool", "tool_call_id": key, "content": f"No {sought} here. " * 12}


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


def rows(work: Path, other: Path | None) -> Iterator[Row]:
    """`other` is the `rolecall` command of another version."""
    out, db = work / "out", ["--db", work / "out/rolecall.duckdb"]
    beside = measure(other, "--version").output.strip() if other else ""
    for shape, size, unit in SHAPES:
        build = ["build", write(work, shape, size), *db]
        # Earlier versions read no debates.
        rivals = [[other, *build]] if other and shape != "debates" else []
        *theirs, ours = race([*rivals, [*ROLECALL, *build]], out)
        yield Row(f"`build`: {size:,} {unit}", ours, beside if theirs else "", *theirs)
        if shape in ("runs", "messages"):
            first = "select min(trajectory_id) from trajectories"
            (found,) = json.loads(measure(*ROLECALL, "sql", "--format", "json", first, *db).output)
            commands: list[Command] = [["show", *found.values()]]
            if shape == "runs":
                commands += [["audit"], ["sql", first], ["validate"]]
                commands += [["report", "--out", out / "r.html"], ["export", "--out", out / "e"]]
            for command in commands:
                yield Row(f"Then `{command[0]}`", race([[*ROLECALL, *command, *db]])[0])


def compile_plans(work: Path, other: Path | None) -> None:
    """So that no timed build has to. A warehouse that was up to date would need no plan."""
    for command in filter(None, (*ROLECALL, other)):
        with TemporaryDirectory() as new:
            measure(command, "build", write(work, "runs", 20), "--db", Path(new, "warm.duckdb"))
