"""What the draft takes from invented logs, and what it leaves to the user."""

import json
import re
import time
from itertools import product
from random import Random

import pytest

from mapped.folders import lines, write
from rolecall.common.errors import RolecallError
from rolecall.formats import land
from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft import draft_mapping
from support.places import shared


def crossed(n=12, **factors):
    """A record for each problem and level, with a grade and fields that vary by chance."""
    dice = Random(0)
    return [
        {"id": problem, "choice": dice.choice("ABCD"), "is_long": dice.random() < 0.1}
        | dict(zip(factors, levels, strict=True))
        | {"correct": dice.random() < 0.5}
        for *levels, problem in product(*factors.values(), range(n))
    ]


def each(names, records):
    return {name: lines(*records) for name in names}


def by_task(n):
    return {f"task-{k}": {"resolved": k % 2 == 0} for k in range(n)}


def files_of(names, fields):
    """`fields` is given a record's number and its file's name."""
    return {
        f"{name}.jsonl": lines(
            *(fields(n, name) | {"correct": n % len(name) == 0} for n in range(24))
        )
        for name in names
    }


ARMS = ("cot", "direct")
SUPPORTED = {
    "a reply beside the prompt": (
        files_of(ARMS, lambda n, arm: {"prompt": f"{n}?", "completion": f"{arm} {n}"}),
        {"problem": "prompt", "arm": {"path": "arm"}},
    ),
    "a request's id beside the prompt": (
        files_of(ARMS, lambda n, arm: {"id": f"{arm}-{n}", "prompt": f"{n}?"}),
        {"problem": "prompt", "arm": {"path": "arm"}},
    ),
    "a template for each arm": (
        files_of(ARMS, lambda n, arm: {"idx": n, "question": f"{n}?" + " Think." * (arm == "cot")}),
        {"problem": "idx", "arm": {"path": "arm"}, "question": None},
    ),
    "questions that share their words": (
        files_of(ARMS, lambda n, arm: {"idx": n, "question": f"{max(n, 3)}?"}),
        {"problem": "idx", "duplicates": None},
    ),
    "benchmarks that only their answers tell apart": (
        files_of(
            map("/".join, product(("gsm8k", "math"), ARMS)),
            lambda n, name: {"idx": n, "answer": 7 * n + name.index("/")},
        ),
        {"problem": [{"path": "part1"}, "idx"], "arm": {"path": "arm"}},
    ),
    "a summary beside the runs": (
        files_of(ARMS, lambda n, arm: {"id": n}) | {"all.csv": "name,accuracy,n\ncot,0.5,24\n"},
        {"files": "{arm}.jsonl"},
    ),
    "a status that names a crash": (
        files_of(ARMS, lambda n, arm: {"id": n, "status": "error" if n == 1 else "done"}),
        {"ungraded": [{"field": "status", "is": ["error"], "cause": "error"}]},
    ),
    "a status that names a fault of the model's code": (
        files_of(ARMS, lambda n, arm: {"id": n, "status": "runtime_error" if n == 1 else "done"}),
        {"ungraded": None},
    ),
    "a group beside an id": (
        files_of(["cot"], lambda n, arm: {"puzzle_id": n, "category": f"c{n % 8}"}),
        {"problem": "puzzle_id"},
    ),
    "golds that each arm spells in its own way": (
        files_of(ARMS, lambda n, arm: {"idx": n, "gold": "#### " * (arm == "cot") + str(n)}),
        {"problem": "idx", "arm": {"path": "arm"}},
    ),
    "factors among noise": (
        {"a.jsonl": lines(*crossed(style="xy", crew=(1, 3, None), seed=(0, 1)))},
        {"factors": {"style": "style", "crew": "crew"}, "repeat": "seed", "duplicates": None},
    ),
    "a factor beside the arm": (
        {"a.jsonl": lines(*crossed(method="xy", temperature=(0, 0.7)))},
        {"factors": {"method": "method", "temperature": "temperature"}, "conditions": None},
    ),
    "a small second arm": (
        {"a.jsonl": lines(*crossed(40, style="x"), *crossed(4, style="y"))},
        {"arm": "style", "duplicates": None},
    ),
    "a number in the path that is a factor": (
        each(("agents1.jsonl", "agents3.jsonl"), crossed()),
        {"arm": {"path": "arm"}, "repeat": None},
    ),
    "a folder for each model": (
        {f"{name}/r.jsonl": lines(*crossed(model=[name])) for name in ("big", "small")},
        {"actor": "model", "collection": {"value": "default"}},
    ),
    "a setting that changes with the run": (
        {f"run{n}.jsonl": lines(*crossed(style=[style])) for n, style in enumerate("xxyy")},
        {"arm": "style", "repeat": {"path": "repeat"}},
    ),
    "a limit that differs between the arms": (
        {f"{name}/r.jsonl": lines(*crossed(max_tokens=[n])) for name, n in (("a", 5), ("b", 9))},
        {"arm": {"path": "arm"}, "conditions": {"max_tokens": "max_tokens"}},
    ),
    "a setting that names the files": (
        {f"t{heat}.jsonl": lines(*crossed(temperature=[heat])) for heat in (0, 0.7)},
        {"arm": "temperature", "conditions": None},
    ),
    "arms with seeds of their own": (
        each(("solo_seed1.jsonl", "team_seed2.jsonl"), crossed()),
        {"files": "{arm}_seed*.jsonl"},
    ),
    "padded shards": (
        {f"rank{n}.jsonl": lines(*(crossed(10) * 2)[n:12:4]) for n in range(4)},
        {"files": "rank*.jsonl", "repeat": None, "duplicates": "keep_last"},
    ),
    "subsets": (
        {"a.jsonl": lines(*crossed(subject=["law"]), *crossed(5, subject=["art"]))},
        {"problem": ["subject", "id"], "slices": {"subject": "subject"}, "arm": None},
    ),
    "subsets that only their questions show": (
        {
            f"{name}.jsonl": lines(*(run | {"question": f"{name}{run['id']}"} for run in crossed()))
            for name in ("law", "art")
        },
        {"problem": [{"path": "part1"}, "id"], "question": "question", "arm": None},
    ),
    "scores": (
        {"a.jsonl": lines(*({"id": n, "score": n + 1, "ok": 1, "wer": n / 9} for n in range(9)))},
        {
            "outcome": None,
            "scores": {"score": "score", "wer": {"field": "wer", "lower_is_better": True}},
        },
    ),
    "scores with a decimal comma": (
        {"a.csv": "id;score\n" + "".join(f"{n};{n},5\n" for n in range(9))},
        {"scores": {"score": "score"}},
    ),
    "systems, then tasks": (
        {"r.json": json.dumps({"m1": by_task(30), "m2": by_task(30)})},
        {"records": "{arm}.{problem}", "outcome": "resolved"},
    ),
    "tasks, then systems": (
        {
            "r.json": json.dumps(
                {"all": {f"t{k}": {"x": {"ok": 1}, "y": {"ok": 0}} for k in "123456"}}
            )
        },
        {"records": "all.{problem}.{arm}", "outcome": "ok"},
    ),
    "a list for each system": (
        {"r.json": json.dumps({name: {"accuracy": 0.5, "runs": crossed()} for name in "xy"})},
        {"records": "{arm}.runs.{_}", "problem": "id"},
    ),
    "flags by name": (
        {"r.json": json.dumps({"p": True, "q": False, "r": True})},
        {"records": "@", "problem": "_key", "outcome": "_value"},
    ),
    "people's grades of some runs": (
        each(("solo.jsonl", "team.jsonl"), crossed())
        | {"second.csv": "id,system,correct\n0,solo,1\n0,team,0\n1,solo,0\n1,team,0\n"},
        {
            "join": {"people": {"files": "second.csv", "problem": "id", "arm": "system"}},
            "trusted": "people.correct",
        },
    ),
    "people's ratings, in a file like those of the runs": (
        {
            "solo.csv": "id,score\n" + "".join(f"{n},{n}\n" for n in range(9)),
            "human.csv": "id,score\n1,2\n2,2\n3,5\n",
        },
        {"scores": {"score": {"field": "score", "trusted": "people.score"}}, "arm": None},
    ),
    "a sheet that is still to be filled in": (
        each(("solo.jsonl", "team.jsonl"), crossed())
        | {"sheet.csv": "run,problem,answer,grade,note\nrun-a-b,1e3,x,,\nrun-c-d,1e3,y,,\n"},
        {
            "join": {"people": {"files": "sheet.csv", "trajectory_id": "run"}},
            "trusted": "people.grade",
        },
    ),
    "a run that crashed before its score": (
        {"1.json": '{"id": 1, "ok": 1}', "2.json": '{"id": 2, "ok": 0}', "3.json": '{"id": 3}'},
        {"files": "*.json", "exclude": None},
    ),
}
OPEN = {
    "recurring for no reason": (
        {"a.jsonl": lines(*(run | {"id": run["id"] // 3} for run in crossed(60)))},
        "duplicates",
    ),
    "a number of no known meaning": (each(("out_1.jsonl", "out_2.jsonl"), crossed()), FILL_IN),
    "tasks or systems": (
        {"r.json": json.dumps({f"m{k}": by_task(4) for k in range(6)})},
        "problem",
    ),
    "no id": ({"a.json": "[true, false, true]"}, "problem"),
    "rival outcomes": (
        {"a.jsonl": lines(*({"id": n, "a_correct": n, "b_correct": 1 - n} for n in (0, 1)))},
        "outcome",
    ),
    "a sentinel": (
        {"a.jsonl": lines(*({"id": n, "score": s} for n, s in enumerate((-1, 3, 8, 9))))},
        "scores",
    ),
    "two shapes of one study": (
        {"solo.jsonl": lines(*crossed()), "team.csv": "id,correct\n0,1\n1,0\n"},
        "arm",
    ),
}


@pytest.mark.parametrize(("files", "expected"), SUPPORTED.values(), ids=SUPPORTED)
def test_a_supported_draft_lands_without_a_warning(tmp_path, files, expected):
    draft = draft_mapping(write(tmp_path / "logs", files))
    (keys,) = draft.logs
    assert {key: keys.get(key) for key in expected} == expected
    write(tmp_path / "logs", {"rolecall.yml": draft.text})
    assert land(tmp_path / "logs", tmp_path / "landing").misfits == ()


@pytest.mark.parametrize(("files", "key"), OPEN.values(), ids=OPEN)
def test_what_the_logs_do_not_show_must_be_filled_in(tmp_path, files, key):
    draft = draft_mapping(write(tmp_path / "logs", files))
    (blank,) = set(re.findall(rf"(?m)^[ -]+(?=.*{FILL_IN})(\w+):", draft.text))
    assert blank.startswith(key)
    write(tmp_path / "logs", {"rolecall.yml": draft.text})
    with pytest.raises(RolecallError, match=FILL_IN):
        land(tmp_path / "logs", tmp_path / "landing")


def test_one_file_is_drafted_without_its_neighbours(tmp_path):
    draft = draft_mapping(write(tmp_path, each(("x.jsonl", "y.jsonl"), crossed())) / "y.jsonl")
    assert draft.logs == [{"files": "y.jsonl", "problem": "id", "outcome": "correct"}]
    assert draft.description == "problem from `id`, outcome from `correct`"


@pytest.mark.parametrize("name", ["base_run_logs", "reflexion_run_logs"])
def test_each_reflexion_folder_alone_is_beyond_doubt(name):
    draft = draft_mapping(shared("own-logs", "reflexion", name))
    assert draft.doubts == []
    assert draft.logs == [
        {
            "files": "env_results_trial_{attempt}.json",
            "problem": "name",
            "outcome": "is_success",
            "attempt": {"path": "attempt"},
            "pass_ends_run": True,
            "budget": "trial_files",
        }
    ]


def test_a_factor_that_changes_late_in_a_long_file_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr("rolecall.formats.mapped.draft.samples.MAX_VALUES", 0)
    draft = draft_mapping(write(tmp_path, {"a.jsonl": lines(*crossed(1500, style="xy"))}))
    assert draft.logs[0]["arm"] == "style"
    assert "The guesses rest on" in draft.text


def test_a_large_nested_document_takes_seconds(tmp_path):
    tasks = {f"t{k}": {"trace": {"text": "word " * 1000}, "note": "x"} for k in range(50)}
    write(tmp_path, {"r.json": json.dumps({f"m{k}": tasks for k in range(80)})})
    start = time.process_time()
    assert draft_mapping(tmp_path).doubts
    assert time.process_time() - start < 5
