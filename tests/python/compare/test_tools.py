"""`rolecall compare` on the files of other tools that people name."""

import pytest

from rolecall import formats
from support.files import write_json
from support.harbor_jobs import trial, write_job, write_terminal_bench
from support.lm_eval_logs import line, write_eval
from support.pairs import compare_json, run
from support.swe_bench_runs import write_output, write_report

pytestmark = pytest.mark.usefixtures("plan")


def companions(path):
    found = (
        file for format in formats.registered().values() for file in format.companions(path) or ()
    )
    return sorted(file.relative_to(path.parent).as_posix() for file in found)


def test_a_side_with_fewer_repeats_of_a_problem_is_named(tmp_path):
    for name, tasks in (("old", "aabb"), ("new", "aab")):
        write_job(tmp_path / name, [trial(task, 1) for task in tasks])
    words = " ".join(run("compare", tmp_path / "old", tmp_path / "new").stdout.split())
    assert "new is short of repeats on 1 of 2 problems" in words


def test_jobs_give_their_counts_and_say_what_was_not_read(tmp_path):
    for name, rewards in (("old", [1, 0, 0, 1]), ("new", [1, 1, 1, 0])):
        write_job(tmp_path / name, [trial(*given) for given in zip("aaab", rewards, strict=True)])
    write_json(tmp_path / "new/stray.json", {"more": "runs"})
    screen = run("compare", tmp_path / "old/result.json", tmp_path / "new/result.json").stdout
    words = " ".join(screen.split())
    assert "old 66.7% passed mean of 4 runs of 2 problems" in words
    assert "new 50.0% passed mean of 4 runs of 2 problems" in words
    assert "2/4" not in words  # That would be a second accuracy.
    assert "each problem weighs the same" in words
    assert "short of repeats" not in words  # Both were run in the same way.
    assert "Not read: new/stray.json" in words
    assert "Also" not in words  # The reward is the pass.


def test_a_report_brings_the_output_that_is_named_after_it(tmp_path):
    reports = []
    for name, resolved in (("a-first-try-with-a-long-name", [1]), ("second", [1, 2])):
        states = {"resolved": resolved, "unresolved": [3]}
        reports.append(write_report(tmp_path / f"acme__wren.{name}.json", **states))
        patches = dict.fromkeys([*resolved, 3], name)
        write_output(tmp_path / "output" / name, patches, steps=len(name))
    (row,) = compare_json(*reports).values()
    assert {"name": "step_limit", "x": "28", "y": "6"} in row["set_up"]
    screen = run("compare", *reports).stdout
    assert " a-first...a-long-name is acme__wren.a-first-try-with-a-long-name\n" in screen
    assert "a-first...a-long-name logged no run of 1 of the 3 problems of second" in screen
    other = write_report(tmp_path / "acme__heron.second.json", resolved=[1])
    assert companions(other) == []


def test_an_evaluation_is_found_by_its_stamp(tmp_path):
    first = write_eval(tmp_path, {"sums": [line(0, acc=1)]}, minute=1)
    first = first.rename(first.with_name(first.name.replace("results", "mine")))
    second = write_eval(tmp_path, {"a": [line(0, acc=1)], "b": [line(0, acc=1)]}, minute=2)
    (samples,) = companions(first)
    assert companions(tmp_path / samples) == [first.name]
    assert [companions(tmp_path / name) for name in companions(second)] == [[], []]


def test_results_without_samples_say_what_to_run(tmp_path):
    x, y = (write_eval(tmp_path / name, {"sums": [line(0, acc=1)]}) for name in "xy")
    for results in (y, x):
        (results.parent / companions(results)[0]).unlink()
        assert "--log_samples" in run("compare", x, y, status=1).stderr


def test_other_summaries_bring_their_runs(tmp_path):
    (place,) = write_job(tmp_path / "job", [trial("a", 1)])
    assert "config.json" in companions(place / "result.json")
    write_terminal_bench(tmp_path / "bench", {"a": (True, None)}, size=1)
    assert "run_metadata.json" in companions(tmp_path / "bench/results.json")
    index = write_json(tmp_path / "launch/results.json", {"info": {"agent_info": {}}})
    write_json(tmp_path / "launch/simulations/1.json", {})
    assert companions(index) == ["simulations"]
    assert companions(write_json(tmp_path / "job/mine/result.json", {"id": 1})) == []
