"""What the pages and the paper's tables say of scores that are missing, close or of a loss."""

import json

import pytest

from support.commands import rolecall
from support.files import write_jsonl
from support.report_folders import read_report
from support.scored_studies import runs

N = 40
RATINGS = [1 + at % 4 for at in range(N)]
SCORES = {
    "rated": {"rating": {"field": "rating", "range": [0, 10]}, "chars": "chars"},
    "timed": {"latency": "rating", "neg_loss": "rating", "cost": "is_cheap"},
    "declared": {"latency": {"field": "rating", "lower_is_better": False}},
    "style": {"style": {"field": "rating", "trusted": "human", "range": [0, 10]}},
}


def above(gain, n_crashed=0):
    ratings = [rating + gain + at % 3 / 10 for at, rating in enumerate(RATINGS)]
    crashed = [at < n_crashed for at in range(N)]
    return {"rating": ratings, "chars": RATINGS, "crashed": crashed}


def logs():
    yield "rated", runs("crashes", "a", **above(0))
    yield "rated", runs("crashes", "b", **above(1))
    yield "rated", runs("crashes", "c", **above(3, n_crashed=10))
    yield "rated", runs("close", "a", rating=[5 + r / 1e4 for r in RATINGS], chars=1, crashed=0)
    yield "rated", runs("close", "b", rating=[4.99 + r / 3e3 for r in RATINGS], chars=1, crashed=0)
    for kind in ("timed", "declared"):
        yield kind, runs(kind, "a", **above(0), is_cheap=0)
        yield kind, runs(kind, "b", **above(1), is_cheap=1)
    for arm, gain, n_passed in (("a", 0, 10), ("b", 2, 30)):
        human = [5 - gain + at % 2 + gain * (at % 3) / 10 for at in range(N)]
        passed = [at < n_passed for at in range(N)]
        yield "style", runs("styled", arm, **above(gain), human=human, ok=passed)


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    folder, entries = tmp_path_factory.mktemp("scores"), []
    for kind, scores in SCORES.items():
        records = [run for own, group in logs() if own == kind for run in group]
        write_jsonl(folder / f"{kind}.jsonl", records)
        entry = {"files": f"{kind}.jsonl", "benchmark": "study", "arm": "arm", "problem": "id"}
        entry |= {"scores": scores, "ungraded": ["crashed"]}
        entries.append(entry | ({"outcome": "ok"} if kind == "style" else {}))
    (folder / "rolecall.yml").write_text(json.dumps({"logs": entries}))
    return build(folder)


@pytest.fixture(scope="module")
def report(built, tmp_path_factory):
    return read_report(built, tmp_path_factory.mktemp("report"))


def warnings(built, check):
    query = "select benchmark_id, message from findings where check_name = ? and status = 'warn'"
    return built.rows(query, check)


def test_a_run_without_a_score_is_accounted_for(built):
    query = "select arm, n_score_only, n_unscored, unscored_causes from attrition where n_unscored"
    assert built.rows(query) == [("c", N, 10, "crashed: 10")]
    page = built.path.with_suffix(".html")
    rolecall(built, "report", "--out", page)
    assert "10 without a score (crashed: 10)" in page.read_text()
    assert f"<dd>{9 * N - 10}/{11 * N}</dd>" in page.read_text()


def test_the_warning_of_missing_scores_is_about_the_primary_one(built):
    ((_, message),) = warnings(built, "missing_scores")
    assert "The score rating is missing" in message and "worst and best cases)" in message


def test_a_cell_without_a_rank_that_beats_the_leader_is_told_first(report):
    answer = report["crashes"]["answer"]
    assert answer.index("c is better than b") < answer.index("b ranks first")
    assert "Not ranked, for lack of problems: c." in answer


def test_a_score_that_is_named_like_a_loss_is_better_lower_unless_declared(built):
    query = "select benchmark_id, measure, verdict from comparisons where benchmark_id in ?"
    assert set(built.rows(query, ["timed", "declared"])) == {
        ("timed", "latency", "worse"),
        ("timed", "neg_loss", "better"),
        ("timed", "cost", "better"),
        ("declared", "latency", "better"),
    }


def test_trusted_grades_of_a_lesser_score_leave_the_primary_result_first(built, report):
    answer = report["styled"]["answer"]
    assert answer.startswith("+50.0 points b is better than a.")
    assert "b is worse than a, by style" in answer and "Uncorrected" not in answer
    screen = " ".join(rolecall(built, "compare", "a", "b", "--benchmark", "styled").output.split())
    assert "better by the judge, but worse by trusted grades" in screen


def test_a_papers_means_have_the_digits_that_show_their_difference(built, tmp_path):
    chosen = ("--benchmark", "close", "--measure", "rating")
    assert "5.00025 [5.00021, 5.00029]" in rolecall(
        built, "export", "leaderboard", *chosen
    ).output.replace("\\", "")
    rolecall(built, "export", "comparisons", *chosen, "--out", tmp_path / "table.tex")
    assert "5.00025 & 4.99083 & $-$0.00942 {[}$-$" in (tmp_path / "table.tex").read_text()
