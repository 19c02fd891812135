"""Faults that any tool's logs can have: a file that breaks off, an odd value, and no price."""

import pytest

from support.commands import rolecall
from support.files import write_json
from support.harbor_jobs import trial, write_job
from support.inspect_records import call, sample, write_log
from support.span_traces import solo
from support.swe_bench_runs import instance, write_output, write_report, write_verdict
from support.tau2_results import results, simulation

AMBIGUOUS = "01/03/25 10:00"
TIMED = ("harbor", "inspect", "otel", "tau2")


def write_torn(folder):
    """Gives the files, each in a collection of its own."""
    for name in ("job", "trial"):
        trials = write_job(folder / name, [trial("a", 1, source=name), trial("b", 0, source=name)])
    for bookkeeping in (folder / "trial/result.json", trials[0] / "config.json"):
        bookkeeping.unlink()
    graded = folder / "verdict/logs/run_evaluation/run/wren"
    write_verdict(graded, 1, True)
    write_output(folder / "predictions", {1: "patch"})
    ends = {
        folder / "job/result.json": "evals",
        trials[0] / "result.json": "agent_info",
        graded / instance(1) / "report.json": "patch",
        write_report(folder / "report/wren.run.json", resolved=[1]): "resolved_instances",
        folder / "predictions/preds.json": 'patch"\n',
        write_json(folder / "launch/a.json", results([simulation("t", 1)], "shop")): "policy",
    }
    for path, word in ends.items():
        path.write_text(path.read_text().partition(word)[0])
    return [path.relative_to(folder).as_posix() for path in ends]


def write_times(folder):
    write_job(folder / "harbor", [trial("a", 1, finished_at=AMBIGUOUS), trial("b", 1)])
    samples = [sample(1, started_at=AMBIGUOUS), sample(2, completed_at="")]
    write_log(folder / "inspect/a.json", "quiz", samples)
    first, second = solo("odd"), solo("unfinished")
    first[0]["start_time"], second[0]["end_time"] = AMBIGUOUS, "0"
    write_json(folder / "otel/a.json", first + second)
    runs = [simulation("a", 1, start_time=AMBIGUOUS), simulation("b", 1)]
    write_json(folder / "tau2/a.json", results(runs, "bank"))


def write_huge_values(folder):
    runs = [simulation("a", 1, agent_cost=1e12), simulation("b", 1, agent_cost=1e12 - 1)]
    write_json(folder / "huge_run/a.json", results(runs, "huge_run"))
    marked = call()
    marked["output"]["usage"]["output_tokens"] = 2**63 - 1
    write_log(folder / "huge_call/a.json", "huge_call", [sample(1, events=[marked])])
    write_job(folder / "huge_score", [trial("a", 3e15, source="huge_score")])


def write_prices(folder):
    died = simulation("died", None, ending="infrastructure_error", agent_cost=0, messages=[])
    unpriced = [simulation("a", 1, agent_cost=0), died]
    write_json(folder / "unpriced/a.json", results(unpriced, "unpriced"))
    priced = [*unpriced, simulation("b", 1, agent_cost=2)]
    write_json(folder / "priced/a.json", results(priced, "priced"))
    free = call()
    free["output"]["usage"]["total_cost"] = 0
    write_log(folder / "local/a.json", "local", [sample(1, events=[free])])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("faults")


@pytest.fixture(scope="module")
def torn(folder):
    return write_torn(folder)


@pytest.fixture(scope="module")
def faults(build, folder, torn):
    write_times(folder)
    write_prices(folder)
    write_huge_values(folder)
    size = {"samples": 3, "sample_ids": [1, 2, 3]}
    write_log(folder / "failed/a.eval", "failed", [sample(1)], status="error", dataset=size)
    (folder / "settings.json").write_text('{"user_info": "of some other program"}\n{"a": ')
    warehouse = build(folder)
    assert not warehouse.failed_tests
    return warehouse


def warnings(faults, check):
    query = "select collection, message from findings where check_name = ? and status = 'warn'"
    return faults.rows(query, check)


def test_a_file_that_breaks_off_is_set_aside_and_a_stranger_is_not(faults, torn):
    query = "select source_file from set_aside_records where is_unreadable order by all"
    assert [name for (name,) in faults.rows(query)] == sorted(torn)
    query = "select status from source_files where source_file = 'settings.json'"
    assert faults.one(query) == "unrecognised"
    ((_, message),) = warnings(faults, "set_aside_records")
    assert message.startswith(f"{len(torn)} of ") and min(torn) in message


def test_a_huge_amount_is_named_and_a_huge_score_is_kept(faults):
    found = dict(warnings(faults, "impossible_amount"))
    assert sorted(found) == ["huge_call", "huge_run"]
    assert "cost_usd = 1e+12" in found["huge_run"]
    assert "output_tokens = 9.22337e+18" in found["huge_call"]
    costs = "select cost_usd from trajectories where collection = 'huge_run' order by problem_uid"
    assert faults.rows(costs) == [(None,), (1e12 - 1,)]
    assert faults.one("select max(value) from scores") == 3e15


def test_an_ambiguous_time_is_named(faults):
    found = dict(warnings(faults, "unreadable_time"))
    assert sorted(found) == sorted(TIMED)
    assert all(text.startswith("1 of 2 ") and f" = {AMBIGUOUS}`" in text for text in found.values())


@pytest.mark.parametrize(
    ("collection", "expected"), [("unpriced", (0, None)), ("local", (0, None)), ("priced", (2, 1))]
)
def test_every_table_takes_a_cost_of_nothing_alike(faults, collection, expected):
    for query in (
        "select count(cost_usd), avg(cost_usd) from trajectories where",
        "select n_with_cost_usd, mean_cost_usd from cell_effort where",
        "select n_priced, mean_cost_usd from leaderboard where is_primary and",
    ):
        assert faults.one(f"{query} collection = ?", collection) == expected


def test_a_failed_log_is_one_warning_on_the_screen_and_either_check_can_gate(faults):
    screen = rolecall(faults, "audit").stdout
    assert "failed/a.eval has the status error, with 1 of 3" in " ".join(screen.split())
    assert "WARN incomplete_cell" not in screen
    assert "failed" in dict(warnings(faults, "incomplete_cell"))
