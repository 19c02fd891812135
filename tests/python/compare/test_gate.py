"""`rolecall compare` on a warehouse, and its gate."""

import json
import shlex

import pytest

from support.pairs import compare_json, run, write_runs

GATE = ("--fail-on", "worse")
# Right answers, and problems logged.
WEEKS = {
    "improves": {1: (50, 100), 2: (80, 100)},
    "falls_back": {1: (50, 100), 2: (80, 100), 3: (50, 100)},
    "dies": {1: (50, 100), 2: (40, 40)},
    "nearly_whole": {1: (50, 100), 2: (50, 95)},
    "slips": {1: (50, 100), 2: (48, 100)},
    "order": {9: (80, 100), 10: (50, 100)},
}


@pytest.fixture(scope="module")
def db(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("weeks")
    for benchmark, weeks in WEEKS.items():
        for week, counts in weeks.items():
            write_runs(folder / f"week{week}/{benchmark}.jsonl", *counts)
    write_runs(folder / "week1/apart.jsonl", 5, 10)
    (folder / "week2/apart.jsonl").write_text('{"id": "other", "correct": true}\n')
    for week, loss in ((1, 2.0), (2, 2.5)):
        rows = (json.dumps({"id": n, "loss": loss + n * week % 3 / 10}) for n in range(30))
        (folder / f"week{week}/losses.ndjson").write_text("\n".join(rows))
    (folder / "rolecall.yml").write_text("""
        logs:
          - {files: '*/{benchmark}.jsonl', problem: id, outcome: correct}
          - files: '*/{benchmark}.ndjson'
            problem: id
            scores: {loss: {field: loss, lower_is_better: true}}
    """)
    return build(folder).path


@pytest.mark.parametrize(
    ("benchmark", "x", "y", "margin", "status"),
    [
        ("improves", 1, 2, None, 0),
        ("improves", 1, 2, 0, 0),
        ("improves", 2, 1, None, 1),
        ("falls_back", 2, 3, None, 1),
        ("falls_back", 1, 3, None, 0),
        ("dies", 1, 2, None, 1),
        ("dies", 2, 1, None, 0),
        ("nearly_whole", 1, 2, None, 0),
        ("order", 9, 10, None, 1),
        ("order", 10, 9, None, 0),
        ("slips", 1, 2, None, 0),
        ("slips", 1, 2, 0.02, 1),
        ("slips", 1, 2, 0.1, 0),
        ("losses", 1, 2, None, 1),
        ("losses", 1, 2, 0.3, 1),
        ("losses", 1, 2, 0.7, 0),
        ("losses", 2, 1, 0, 0),
    ],
)
def test_exit_status(db, benchmark, x, y, margin, status):
    options = ["--benchmark", benchmark, *GATE, *([] if margin is None else ["--margin", margin])]
    screen = run("compare", f"week{x}", f"week{y}", "--db", db, *options, status=status).stdout
    assert ("FAILED" if status else "Passed") in screen


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["week1", "week2", "--benchmark", "apart"], "share no problem"),
        (["week1", "week2", "--measure", "acuracy"], "no measure `acuracy`; it has pass"),
        (["week1", "week9"], "no benchmark in common"),
        (["week1", "week1"], "the same runs"),
        (["week1", "week4"], "week1, week2, week3, week9, week10"),
        (["week1", "week3"], "only week1 ran it"),
        (["week1", "week2", "--benchmark", "slips", "--margin", 5], "give it as a share"),
    ],
)
def test_a_gate_never_passes_on_nothing(db, arguments, reason):
    assert reason in run("compare", *arguments, "--db", db, *GATE, status=1).output


def test_a_margin_needs_the_gate(db):
    run("compare", "week1", "week2", "--db", db, "--margin", 0.05, status=2)


def test_the_family_is_the_benchmarks_compared(db):
    pair = ("week1", "week2", "--db", db, "--benchmark", "falls_back")
    alone = compare_json(*pair)["falls_back"]
    assert alone["p_holm"] == alone["p"] == pytest.approx(2 * 0.5**30)
    both = compare_json(*pair, "--benchmark", "slips")
    assert both["falls_back"]["p_holm"] == pytest.approx(2 * alone["p"])


def test_disagreements_come_largest_first_and_agree_with_the_counts(db):
    row = compare_json("week2", "week1", "--db", db, "--problems", 0)["losses"]
    gaps = [round(abs(one["y_mean"] - one["x_mean"]), 6) for one in row["disagreements"]]
    assert gaps == sorted(gaps, reverse=True)
    assert sum(one["y_did_better"] for one in row["disagreements"]) == row["y_only"] == 30


def test_show_asks_which_benchmark(db):
    assert "--benchmark" in run("show", "--problem", 60, "--db", db, status=1).stderr
    screen = run("show", "--problem", 60, "--db", db, "--benchmark", "order").stdout
    assert "week9: passed" in screen
    assert "| week10: failed" in screen


def test_the_command_on_the_screen_works(db):
    screen = run("compare", "week1", "week2", "--db", db, "--benchmark", "slips").stdout
    assert "week2: failed" in run(*shlex.split(screen.splitlines()[-1])[1:]).stdout


@pytest.mark.usefixtures("plan")
def test_trusted_grades_that_match_no_run_fail_the_gate(tmp_path):
    for side in "xy":
        rows = "".join(f"{number},{number % 2}\n" for number in range(6))
        (tmp_path / f"{side}.csv").write_text(f"id,ok\n{rows}")
    (tmp_path / "people.csv").write_text("id,really\nelsewhere,0\n")
    (tmp_path / "rolecall.yml").write_text(
        "logs: {files: '{arm}.csv', exclude: people.csv, problem: id, outcome: ok,\n"
        "  join: {people: {files: people.csv, trajectory_id: id}}, trusted: people.really}"
    )
    screen = run("compare", tmp_path / "x.csv", tmp_path / "y.csv", "--fail-on", "worse", status=1)
    assert "no row of people.csv matches a run" in " ".join(screen.stdout.split())
