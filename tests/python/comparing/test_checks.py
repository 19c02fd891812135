"""Each check of scores, slices, factors and cost warns on its planted fault and nowhere else."""

import numpy as np
import pytest

from support.scored_studies import runs, write

dice = np.random.default_rng(3)
N = 40
AT = np.arange(N)
BASE = dice.uniform(2, 7, N)
BETTER = BASE + dice.uniform(0.5, 1.5, N)
TOKENS = dice.integers(900, 1100, N)
TOPICS = np.array(["big"] * 28 + ["art", "law", "sea"] * 4)

PLANTED = {
    "missing_scores": "gaps",
    "score_out_of_range": "wild",
    "threshold_decides_sign": "spread",
    "slices_reverse": "mix",
    "floor_or_ceiling": "easy",
    "winner_spent_more": "bought",
    "empty_factorial_cell": "holed",
}


def scored():
    for study in ("sound", "gaps", "wild", "mix", "bought"):
        yield runs(study, "x", rating=BASE, tokens=TOKENS, topic=TOPICS)
    yield runs("sound", "y", rating=BETTER, tokens=TOKENS + 20, topic=TOPICS, loss=BASE)
    yield runs("gaps", "y", rating=[None] * 10 + [*BASE[10:]])
    for arm, n_rounds in (("x", 10), ("y", 1)):
        ratings = [None, *BASE[1:10]] * 4 * n_rounds
        yield runs("uneven", arm, rating=ratings)
    yield runs("wild", "y", rating=[-1, *BETTER[1:]])
    yield runs("mix", "y", rating=np.where(TOPICS == "big", BETTER, BASE - 0.5), topic=TOPICS)
    yield runs("bought", "y", rating=BETTER, tokens=TOKENS * 3)
    yield runs("cheap", "x", rating=BASE, tokens=TOKENS, dollars=TOKENS / 100)
    yield runs("cheap", "y", rating=BETTER, tokens=TOKENS * 3, dollars=TOKENS / 200)


def marked():
    yield runs("spread", "x", rating=[5] * N)
    yield runs("spread", "y", rating=np.where(AT % 2, 2, 8))
    yield runs("steady", "x", rating=BASE)
    yield runs("steady", "y", rating=BETTER)


def graded():
    for study, n_wrong in (("easy", 2), ("roomy", 8)):
        yield runs(study, "x", ok=n_wrong <= AT)
        yield runs(study, "y", ok=AT >= 0)


def raced():
    """Each model is dearer and better than the last."""
    for n in range(5):
        yield runs("race", "solo", f"m{n}", rating=BASE * (1 + n / 10), dollars=TOKENS * 2**n)


def crossed():
    designs = {"full": "aa ab ba bb", "holed": "aa ab ba", "two_arms": "aa bb"}
    for study, combinations in designs.items():
        for team, aid in combinations.split():
            yield runs(study, "", team=team, aid=aid, rating=dice.uniform(2, 7, N))


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    studies = {make.__name__: make() for make in (scored, marked, graded, crossed)}
    return build(write(tmp_path_factory.mktemp("logs"), **studies))


def warnings(built, check):
    query = "select benchmark_id, message from findings where check_name = ? and status = 'warn'"
    return dict(built.rows(query, check))


@pytest.mark.parametrize(("check", "study"), PLANTED.items())
def test_it_warns_on_the_planted_fault_alone_and_passes_others(built, check, study):
    assert list(warnings(built, check)) == [study]
    passed = "select benchmark_id from findings where check_name = ? and status = 'ok'"
    assert {name for (name,) in built.rows(passed, check)} - {study}


def test_among_models_only_the_lead_is_said_to_be_bought(build, tmp_path):
    built = build(write(tmp_path, scored=raced()), only=["findings"])
    query = "select status, message from findings where check_name = 'winner_spent_more'"
    (status, warning), (_, rest) = built.rows(query + " order by finding_order")
    assert status == "warn" and warning.startswith("m4 beats m3 on rating")
    assert rest.startswith("In 9 pairs of cells, the winner spent more")


def test_missing_scores_are_bounded_by_the_range(built):
    low, high = (-BASE[:10]).sum() / N, (10 - BASE[:10]).sum() / N
    assert f"from {low:+.3g} to {high:+.3g}" in warnings(built, "missing_scores")["gaps"]


def test_a_score_outside_its_range_is_named_and_unscored(built):
    assert "from 0 to 10: one has -1" in warnings(built, "score_out_of_range")["wild"]
    query = """select n_measured from measure_summary
        where benchmark_id = 'wild' and arm = 'y' and measure = 'rating'"""
    assert built.one(query) == N - 1


def test_both_pass_marks_are_given(built):
    message = warnings(built, "threshold_decides_sign")["spread"]
    assert "at least 5, y less x is -50.0 points; at least 8, it is +50.0" in message


def test_an_incomplete_crossing_has_no_effects_and_says_why(built):
    assert "None has (b, b)" in warnings(built, "empty_factorial_cell")["holed"]
    assert built.rows("select distinct benchmark_id from factor_effects") == [("full",)]
    query = """select status from findings
        where check_name = 'empty_factorial_cell' and benchmark_id = 'two_arms'"""
    assert built.one(query) == "not_checkable"
