"""`rolecall compare` on two paths."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from rolecall.building.pairs import cache, drafting, paths
from rolecall.intake import memory
from rolecall.outputs.comparison import page
from support.files import write_jsonl
from support.pairs import HOSTILE, SOLO, TEAM, compare_json, run, write_hostile_pair, write_runs
from support.places import REPO, shared
from support.warehouses import Warehouse

pytestmark = pytest.mark.usefixtures("plan")


@pytest.mark.parametrize("name", ["README.md", "docs/guide/1-compare.md"])
def test_the_docs_show_true_output(name, monkeypatch):
    monkeypatch.chdir(REPO)
    shown = re.findall(r"```console\n\$ rolecall (.*)\n([^\0]*?)```", (REPO / name).read_text())
    assert shown
    for command, output in shown:
        assert run(*shlex.split(command)).stdout == output


def test_the_example_is_what_its_simulator_writes(tmp_path):
    subprocess.run([sys.executable, "-m", "tools.simulate.pair", tmp_path], cwd=REPO, check=True)
    for folder in (SOLO, TEAM):
        written = tmp_path / folder.name / "runs.jsonl"
        assert written.read_bytes() == (folder / "runs.jsonl").read_bytes()


def test_paths_leave_nothing_behind_and_are_read_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(memory, "CLOCK_TICK_NS", 0)
    (forwards,) = compare_json(SOLO, TEAM).values()
    monkeypatch.setattr(drafting, "draft_sides", None)
    again = run("compare", TEAM, SOLO, "--fail-on", "worse", status=1)
    assert "Building" not in again.stderr
    assert again.stdout.startswith("solo is worse than team.")
    assert (forwards["verdict"], forwards["is_simulated"]) == ("better", True)
    assert list(tmp_path.iterdir()) == []


def test_sides_that_call_themselves_alike_stay_apart_and_a_change_is_seen(tmp_path):
    names = {"model": "wren", "arm": "solo", "week": "w1"}
    x = write_runs(tmp_path / "a/logs/runs.jsonl", 50, **names)
    y = write_runs(tmp_path / "b/logs/runs.jsonl", 50, **names)
    config = tmp_path / "map.yml"
    config.write_text(
        "logs: {files: '*.jsonl', problem: id, outcome: correct, actor: model, arm: arm, "
        "collection: week}"
    )
    (row,) = compare_json(x, y.parent, "--config", config).values()
    assert (row["n"], row["delta"]) == (100, 0)
    write_runs(y, 80, **names)
    (row,) = compare_json(x, y.parent, "--config", config).values()
    assert (row["x_mean"], row["y_mean"], row["x_only"], row["y_only"]) == (0.5, 0.8, 0, 30)


def test_each_path_may_have_its_own_mapping_and_one_of_several_systems_is_refused(tmp_path):
    write_runs(tmp_path / "x/runs.jsonl", 50)
    (tmp_path / "x/rolecall.yml").write_text("logs: {problem: id, outcome: correct}")
    for arm in ("alpha", "beta"):
        write_runs(tmp_path / f"y/{arm}.jsonl", 60)
    (tmp_path / "y/rolecall.yml").write_text(
        "logs: {files: '{arm}.jsonl', problem: id, outcome: correct}"
    )
    refusal = run("compare", tmp_path / "x", tmp_path / "y", status=1).stderr
    assert "holds 2 systems" in refusal
    assert "alpha, beta" in refusal


def test_a_folder_of_gold_beside_both_paths_grades_both(tmp_path):
    for arm, answers in {"solo": "1200", "team": "1230"}.items():
        chats = ([{"role": "assistant", "content": f"The answer is {one}"}] for one in answers)
        records = [{"id": n, "chat": [chat]} for n, chat in enumerate(chats, 1)]
        write_jsonl(tmp_path / arm / "runs.jsonl", records)
    write_jsonl(tmp_path / "gold/a.jsonl", [{"problem_uid": n, "answer": n} for n in (1, 2, 3, 4)])
    (tmp_path / "rolecall.yml").write_text(
        "logs: {files: '{arm}/*.jsonl', problem: id, messages: {chats: chat}, answers: number}"
    )
    (row,) = compare_json(tmp_path / "solo", tmp_path / "team").values()
    assert (row["n"], row["x_mean"], row["y_mean"]) == (4, 0.5, 0.75)


def test_errors_on_one_side_are_no_fault_of_the_mapping(tmp_path):
    x, y = write_runs(tmp_path / "x.jsonl", 50), write_runs(tmp_path / "y.jsonl", 50, 99)
    y.write_text(y.read_text() + '{"id": 99, "error": "timeout"}\n')
    screen = run("compare", x, y).stdout
    assert "ungraded from `error`" in screen
    assert "mapping_misfit" not in screen


def test_what_cannot_be_read_says_what_to_do(tmp_path):
    x, y = tmp_path / "x.jsonl", tmp_path / "y.jsonl"
    for path in (x, y):
        path.write_text('{"foo": "a", "bar": "b"}\n{"foo": "c", "bar": "d"}\n')
    assert "rolecall init" in run("compare", x, y, status=1).stderr
    assert "the same logs" in run("compare", x, x, status=1).stderr
    assert "no file or folder at" in run("compare", x, tmp_path / "z", status=1).stderr
    (tmp_path / "rolecall.yml").write_text("logs: {problem: foo, outcome: absent}")
    refusal = run("compare", x, y, status=1).stderr
    assert "`logs[0].outcome`" in refusal
    assert "compared" not in refusal


def test_log_text_stays_text_and_the_page_says_what_it_left_out(tmp_path, monkeypatch):
    x, y = write_hostile_pair(tmp_path)
    monkeypatch.setattr(page, "MAX_TRANSCRIPT_BYTES", 4000)
    monkeypatch.setattr(page, "MAX_LISTED", 10)
    markdown = run("compare", x, y, "--markdown", "--html", tmp_path / "page.html").stdout
    outside_code = re.sub(r"(?m)^    rolecall show .*", "", markdown)
    assert r"| 6\<" in outside_code  # The ids lose the rest, which they share.
    assert not re.search(r"(?<!\\)[<\[]|\x1b", outside_code.replace("p \\<", ""))
    html = (tmp_path / "page.html").read_text()
    assert html.count("<script>") == 1
    assert "Only 10 of 12 problems" in html
    n_whole = html.count('class="pair"')
    assert f"Only {n_whole} have their transcripts" in html
    shown = run("show", "--problem", f"0{HOSTILE}", x, y).stdout
    assert "\x1b" not in shown
    assert re.search(r"old-0! +\|     new-0!\n", shown)


def test_the_cache_is_bounded_and_never_follows_its_links(tmp_path, monkeypatch):
    monkeypatch.setenv("ROLECALL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "MAX_PAIRS", 2)
    log = write_runs(tmp_path / "logs/runs.jsonl", 1)
    for number in range(4):
        with cache.folder_for([log.parent, tmp_path / str(number)]) as folder:
            (folder / "link").symlink_to(log.parent)
        os.utime(folder, (number, number))
    assert len(list(folder.parent.iterdir())) == 2
    assert folder.exists()
    assert log.exists()


def test_a_side_is_named_by_the_part_of_its_path_that_differs(tmp_path):
    files = [write_runs(tmp_path / name, 1) for name in ("a/r.jsonl", "b/r.jsonl", "b/s.jsonl.gz")]
    assert [side.name for side in paths._named(*files[:2])] == ["a", "b"]
    assert [side.name for side in paths._named(*files[1:])] == ["r", "s"]


@pytest.mark.parametrize("mapping", [[], ["--config", REPO / "examples/reflexion.yml"]])
def test_reflexion(mapping):
    folders = (shared("own-logs", "reflexion", f"{arm}_run_logs") for arm in ("base", "reflexion"))
    screen = run("compare", *folders, *mapping).stdout
    assert "101/134" in screen
    assert "134/134" in screen
    assert "unequal budget" in screen.splitlines()[1]
    assert len(screen.splitlines()) <= 40


@pytest.mark.parametrize("key", ["", "collection: week,"])
def test_a_side_table_and_a_plan_may_name_the_collection(tmp_path, key):
    weeks = {"may": 1, "june": 3}
    paths = [write_runs(tmp_path / f"{w}/{n}.jsonl", 0, n=4, week=w) for w, n in weeks.items()]
    rows = [f"{week},{n},{int(n < n_right)}" for week, n_right in weeks.items() for n in range(4)]
    (tmp_path / "grades.csv").write_text("\n".join(["collection,problem,ok", *rows]))
    (tmp_path / "plan.csv").write_text("\n".join(["collection,problem,ok", *rows, "june,4,0"]))
    (tmp_path / "rolecall.yml").write_text(f"""
        plan: {{file: plan.csv}}
        logs: {{files: "*/*.jsonl", problem: id, outcome: judge.ok, {key}
          join: {{judge: {{files: grades.csv, problem: problem, collection: collection}}}}}}""")
    (result,) = compare_json(*paths, "--save", tmp_path / ".w.duckdb").values()
    assert (result["x_mean"], result["y_mean"]) == (0.25, 0.75)
    query = "select n_missing from attrition order by collection"
    assert Warehouse(tmp_path / ".w.duckdb").rows(query) == [(0,), (1,)]


def test_a_saved_pair_keeps_its_baseline(tmp_path):
    for name, n_passed in (("zero_shot", 5), ("few_shot", 25)):
        rows = (f"{n},sim-wren,{n < n_passed}" for n in range(30))
        (tmp_path / f"{name}.csv").write_text("\n".join(["id,model,correct", *rows]))
    saved = tmp_path / "saved.duckdb"
    for x, y, verdict in (("zero_shot", "few_shot", "better"), ("few_shot", "zero_shot", "worse")):
        compare_json(tmp_path / f"{x}.csv", tmp_path / f"{y}.csv", "--save", saved)
        warehouse = Warehouse(saved)
        assert warehouse.rows("select collection, verdict from comparisons") == [(x, verdict)]
        assert not warehouse.rows("from findings where status = 'warn'")


def test_the_side_that_spent_more_is_worse_by_its_cost():
    assert compare_json(SOLO, TEAM, "--score", "cost_usd").popitem()[1]["verdict"] == "worse"
