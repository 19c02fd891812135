"""The script that a researcher would write instead: cell and paired figures in plain Python.

It verifies no hash, stores no table and tests nothing, and it computes only the figures below.
The benchmark checks that the warehouse agrees with every one of them.
"""

import gzip
import json
import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from typing import Any

COLLECTIONS = {"raw": "frozen", "controls/run1": "run1", "controls/rolefree_feedback": "run2"}
TOKEN = re.compile(r"\\boxed\s*\{|[{}]")
ANSWER_FIELD = re.compile(r'"answer"\s*:\s*(?:"((?:\\.|[^\\"])*)"|(-?[0-9][-+/.eE0-9]*))')
NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")

Cell = tuple[str, str, str, str]


@dataclass(frozen=True)
class Run:
    first: int | None
    final: int
    graded: bool
    collapsed: bool | None
    frozen: bool
    overlap: float | None
    slow: list[bool]


def normalize(answer: str) -> str:
    return "".join(answer.split()).strip("$")


def boxed_answers(text: str) -> list[str]:
    """Every balanced box, in the order in which they open."""
    found: list[tuple[int, str]] = []
    opened: list[re.Match[str]] = []
    for token in TOKEN.finditer(text, max(text.find("\\boxed"), 0)):
        if token[0] != "}":
            opened.append(token)
        elif opened and (start := opened.pop())[0] != "{" and token.end() - start.end() < 4000:
            found.append((start.end(), text[start.end() : token.start()]))
    return [answer for _, answer in sorted(found)]


def summarise(record: dict[str, Any]) -> Run:
    messages = [message for message in record["messages"] if message["role"] != "system"]
    texts = [message["text"] for message in messages]
    answers = [answer for text in texts if "\\boxed" in text for answer in boxed_answers(text)]
    if record["regeneration_events"]:
        answers += ["".join(field) for text in texts for field in ANSWER_FIELD.findall(text)]
    numbers = {message["role"]: set(NUMBER.findall(message["text"])) for message in messages[:3]}
    plan, solution = numbers.get("planner"), numbers.get("executor")
    verdicts = [call["correctness"] for call in record["evaluator_history"]]
    opens_box = [bool(re.search(r"\\boxed\s*\{", text)) for text in texts[:3]]
    return Run(
        first=(verdicts[0] or 0) if verdicts else None,
        final=record["correct"] or 0,
        graded=bool(verdicts) and record["correct"] is not None,
        collapsed=all(opens_box) if len(opens_box) == 3 else None,
        frozen=len(set(map(normalize, answers)) - {""}) <= 1,
        overlap=len(plan & solution) / len(plan | solution) if plan and solution else None,
        slow=[len(m["text"]) / m["latency_s"] < 10 for m in messages if m["latency_s"]],
    )


def trace_files(folder: Path) -> Iterator[tuple[str, Path]]:
    for place, collection in COLLECTIONS.items():
        for path in sorted((folder / place).rglob("*.jsonl*")):
            yield collection, path


def read_cells(folder: Path) -> dict[Cell, dict[str, Run]]:
    cells: dict[Cell, dict[str, Run]] = defaultdict(dict)
    for collection, path in trace_files(folder):
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
            for record in map(json.loads, lines):
                if record["stopping_condition"] != "model_unavailable":
                    actor = record["actor_model"].split("/")[-1]
                    cell = collection, record["benchmark_id"], actor, record["arm"]
                    cells[cell][record["problem_uid"]] = summarise(record)
    return cells


def mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None


def cell_figures(runs: list[Run]) -> dict[str, float | None]:
    wrong = [run for run in runs if run.first == 0]
    return {
        "n": len(runs),
        "first_pass_accuracy": mean(run.first for run in runs),
        "final_accuracy": mean(run.final for run in runs),
        "recovery_rate": mean(run.final for run in wrong),
        "attrition_rate": mean(not run.graded for run in runs),
        "collapse_rate": mean(run.collapsed for run in runs),
        "frozen_rate": mean(run.frozen for run in wrong),
        "token_overlap": mean(run.overlap for run in runs),
        "slow_message_rate": mean(slow for run in runs for slow in run.slow),
    }


def mcnemar_p(x_only: int, y_only: int) -> float:
    n, ways, tail = x_only + y_only, 1, 0
    for k in range(min(x_only, y_only) + 1):
        tail, ways = tail + ways, ways * (n - k) // (k + 1)
    return min(1.0, math.exp(math.log(2 * tail) - n * math.log(2)))


def paired_figures(x: dict[str, Run], y: dict[str, Run]) -> dict[str, float | None]:
    pairs = [(x[problem], y[problem]) for problem in x.keys() & y.keys()]
    figures: dict[str, float | None] = {}
    for outcome, scores in {
        "final": [(a.final, b.final) for a, b in pairs],
        "asgraded": [(a.final, b.final) for a, b in pairs if a.graded and b.graded],
        "recovery": [(a.final, b.final) for a, b in pairs if a.first == b.first == 0],
    }.items():
        if scores:
            x_only, y_only = scores.count((1, 0)), scores.count((0, 1))
            figures[f"{outcome}_delta"] = (y_only - x_only) / len(scores)
            figures[f"{outcome}_p"] = mcnemar_p(x_only, y_only)
    return figures


def figures(folder: Path) -> Iterator[list[object]]:
    """Rows of collection, benchmark, actor, arm, vs_collection, vs_arm, metric and value."""
    cells = read_cells(folder)
    for cell, runs in cells.items():
        for metric, value in cell_figures(list(runs.values())).items():
            yield [*cell, None, None, metric, value]
    order = ["A", "B", "C", "Cp", "Bf", "Afs"]
    for x, y in permutations(cells, 2):
        if x[1:3] == y[1:3] and (x[0], order.index(x[3])) < (y[0], order.index(y[3])):
            for metric, value in paired_figures(cells[x], cells[y]).items():
                yield [*x, y[0], y[3], metric, value]


if __name__ == "__main__":
    print(json.dumps(list(figures(Path(sys.argv[1])))))
