"""The audit where arms ran other problems, or ran them more often, than each other."""

import numpy as np
import pytest

from support.files import write_jsonl
from support.scored_studies import runs, write

dice = np.random.default_rng(5)
AT = np.arange(100)


def rated(study, arm, ids, missing):
    return runs(study, arm, id=ids, rating=[None if at in missing else 5 + at % 3 for at in ids])


def scored():
    yield rated("unshared_gaps", "x", range(50), ())
    yield rated("unshared_gaps", "y", range(100), range(70, 100))
    yield rated("shared_gaps", "x", range(240), range(40, 51))
    yield rated("shared_gaps", "y", [*range(40), *range(300, 500)], range(11))


def marked():
    for arm, n_repeats, shift in (("x", 1, 0), ("y", 5, 0.8)):
        for repeat in range(n_repeats):
            ratings = dice.normal(5 + shift, 3, 600)
            yield runs("repeated", arm, repeat=repeat, rating=ratings)


def graded():
    for study, lost in (("both_lose", (7, 10)), ("one_loses", (0, 3))):
        for arm, n_lost in zip("xy", lost, strict=True):
            yield runs(study, arm, ok=[None if at < n_lost else at % 2 for at in range(50)])
    for arm, n_ran, lost in (("x", 80, range(60, 80)), ("y", 40, range(12)), ("z", 80, AT[60:])):
        yield runs("third", arm, ok=[None if at in lost else at % 2 for at in range(n_ran)])
    for repeat, ids in enumerate([AT, AT[:-1], AT[:40], AT[:40]]):
        yield runs("rerun", "x", repeat=repeat, id=ids, ok=ids >= 40)
    for arm, n_passed, tokens in (("x", 30, 100), ("y", 80, 1000)):
        dollars = [0.1, 0.2] + [None] * 98
        yield runs("priced", arm, ok=n_passed > AT, tokens=tokens + AT, dollars=dollars)
    yield runs("extra", "x", ok=AT < 60, dollars=[2] * 100)
    yield runs("extra", "z", ok=AT < 30, dollars=[3] * 100)
    yield runs("extra", "y", ok=np.arange(130) < 80, dollars=[1] * 100 + [20] * 30)


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    studies = {make.__name__: make() for make in (scored, marked, graded)}
    return build(write(tmp_path_factory.mktemp("logs"), **studies))


@pytest.mark.parametrize(
    ("check", "studies"),
    [
        ("missing_scores", {"shared_gaps"}),
        ("one_sided_attrition", {"one_loses", "third"}),
        ("threshold_decides_sign", set()),
        ("failures_rerun", {"rerun"}),
        ("winner_spent_more", {"priced"}),
    ],
)
def test_only_the_planted_faults_warn(built, check, studies):
    query = "select benchmark_id from findings where check_name = ? and status = 'warn'"
    assert {name for (name,) in built.rows(query, check)} == studies


def test_a_few_rare_passes_make_no_factor_certain(build, tmp_path):
    def design():
        for team, aid, repeat in np.ndindex(2, 2, 8):
            if team == 0 or repeat == 0:
                ok = (AT[:20] % 8 == repeat) & (AT[:20] < 12) & (team == 0)
                yield runs("rare", "", team=f"t{team}", aid=f"a{aid}", repeat=repeat, ok=ok)

    mapping = write(tmp_path, graded=design()) / "rolecall.yml"
    factors = '"factors": {"team": "team", "aid": "aid"}'
    mapping.write_text(mapping.read_text().replace('"arm": "arm"', factors))
    query = "select delta, p from factor_effects where factor = 'team' and with_factor is null"
    delta, p = build(tmp_path).one(query)
    assert delta == pytest.approx(-12 / 160) and p > 0.05


def test_the_cost_of_extra_problems_moves_no_cell_on_the_frontier(built):
    query = "select arm from leaderboard where benchmark_id = 'extra' and is_on_cost_frontier"
    assert built.one(query) == "y"


def test_faults_that_repeats_would_hide_or_feign(build, tmp_path):
    def logged(study, arm):
        for problem, repeat in np.ndindex(50, 6):
            yield {
                "study": study, "arm": arm, "id": problem, "repeat": repeat, "ok": problem % 2,
                "chat": [{"role": "assistant", "content": str(dice.choice(["A", "B"]))}],
                "question": f"Question {problem // 5 if study == 'samples' else problem}",
                "budget": 2 if (study, arm, repeat) == ("budgets", "x", 0) else 6,
            }  # fmt: skip

    cells = [logged(study, arm) for study in ("budgets", "samples") for arm in "xy"]
    write_jsonl(tmp_path / "a.jsonl", [run for cell in cells for run in cell])
    (tmp_path / "rolecall.yml").write_text(
        "logs: {benchmark: study, arm: arm, problem: id, repeat: repeat, outcome: ok,\n"
        "  messages: chat, question: question, budget: budget}"
    )
    query = "select distinct check_name, benchmark_id from findings where status = 'warn'"
    assert {row for row in build(tmp_path).rows(query) if row[0] != "underpowered_null"} == {
        ("unequal_budget", "budgets"),
        ("repeated_questions", "samples"),
    }
