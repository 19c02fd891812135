"""Rates and contrasts of cells with repeats, against SciPy and direct enumeration."""

import shutil
from itertools import combinations
from statistics import mean

import numpy as np
import pytest
from scipy import stats

from support.inspect_records import sample, write_log

DICE = np.random.default_rng(1)


def scores(chances, n_repeats):
    return [list(map(int, DICE.random(n) < c)) for c, n in zip(chances, n_repeats, strict=True)]


EASE = DICE.beta(0.6, 0.6, 40)
# By benchmark: for the arms x and y, each problem's scores. None is a run that was never graded.
CASES = {
    "uneven": (scores(EASE, DICE.integers(1, 6, 40)), scores(EASE**0.6, DICE.integers(2, 5, 40))),
    "copies": ([[1] * 5] * 7 + [[0] * 5] * 3, [[1]] * 10),
    "three": ([[0] * 20] * 3, [[1] * 20] * 3),
    "one": ([[0, 1]], [[1, 1]]),
    "ungraded": ([[1, None], [1, 1]], [[1, 1], [None, None], [1, 0]]),
    "single": ([[1], [0], [0]], [[1], [1], [0]]),
}
CONFIG = "inspect: {arm: folder}\narms: {x: {budget: 2}, y: {budget: 4}, z: {}}"


def write_budget_cases(folder):
    def run(id, verdicts, epoch=1):
        return sample(id, verdicts[-1], verdicts=verdicts, epoch=epoch)

    x = [run(1, "IC"), run(2, "II"), run(3, "II"), run(4, "C")]
    y = [run(1, "IIC"), run(2, "IC"), run(3, "IIIC"), run(4, "IC")]
    for arm, runs in [("x", x), ("y", y), ("z", y)]:
        write_log(folder / arm / f"budget_{arm}.json", "budget", runs)
    write_log(folder / "x/again.json", "budget_repeats", x)
    write_log(folder / "y/again.json", "budget_repeats", [*y, run(1, "IC", epoch=2)])


def write_shared_cases(folder):
    def said(id, text, second):
        messages = [{"role": "assistant", "content": text}]
        return sample(id, messages=messages, started_at=f"2026-01-01T00:00:0{second}Z")

    for name, samples in [("file", [said(1, "a", 0), said(2, "b", 0)]), ("result", [sample(1)])]:
        shutil.copy(write_log(folder / f"x/{name}.json", f"same_{name}", samples), folder / "y")
    x = [said(1, "a", 0), said(2, "b", 0), said(3, "c", 0)]
    y = [said(1, "a", 0), said(2, "b", 1), said(3, "d", 0)]
    for task, y_run in [("same_text", "r1"), ("other_run", "r2")]:
        write_log(folder / f"x/{task}_x.json", task, x, run_id="r1")
        write_log(folder / f"y/{task}_y.json", task, y, run_id=y_run)


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("repeats")
    for name, arms in CASES.items():
        for arm, problems in zip("xy", arms, strict=True):
            samples = [
                sample(id, score, epoch=epoch)
                for id, runs in enumerate(problems)
                for epoch, score in enumerate(runs, 1)
            ]
            write_log(folder / arm / f"{name}_{arm}.json", name, samples)
            if name == "three":
                write_log(folder / arm / f"lark_{arm}.json", name, samples, model="sim-lark")
    write_budget_cases(folder)
    write_shared_cases(folder)
    (folder / "rolecall.yml").write_text(CONFIG)
    return build(folder)


def contrast(warehouse, name, columns, outcome="final"):
    query = f"""select {columns} from paired_contrasts
        where benchmark_id = ? and outcome = ? and actor_model = 'sim-wren'"""
    return warehouse.one(query, name, outcome)


def accuracy_interval(warehouse, name, arm):
    query = """select interval_method, final_accuracy_low, final_accuracy_high from cell_summary
        where benchmark_id = ? and arm = ? and actor_model = 'sim-wren'"""
    method, *interval = warehouse.one(query, name, arm)
    return method, pytest.approx(interval, abs=1e-9)


def wilson(rate, n):
    z = stats.norm.ppf(0.975)
    margin = z * np.sqrt(rate * (1 - rate) / n + (z / n) ** 2 / 4)
    return [(rate + z * z / (2 * n) + side * margin) / (1 + z * z / n) for side in (-1, 1)]


def test_every_data_test_holds(warehouse):
    assert warehouse.failed_tests == set()


def test_pass_rates_are_means_over_every_draw_of_k_runs(warehouse):
    query = """select denominator, value, caveat is not null from figures
        where benchmark_id = 'uneven' and arm = 'x' and metric = ?"""
    for k in range(1, 6):
        problems = [runs for runs in CASES["uneven"][0] if len(runs) >= k]
        for name, rule in [("pass_at", any), ("pass_hat", all)]:
            value = mean(mean(map(rule, combinations(runs, k))) for runs in problems)
            expected = (len(problems), pytest.approx(value), k > 1)
            assert warehouse.one(query, f"{name}_{k}") == expected


def test_an_ungraded_run_is_wrong_and_a_cell_without_repeats_has_no_pass_rates(warehouse):
    query = "select pass_hat from repeat_rates where benchmark_id = ? and arm = 'x' order by k"
    assert warehouse.rows(query, "ungraded") == [(0.75,), (0.5,)]
    assert warehouse.rows(query, "single") == []


def test_a_rates_interval_follows_the_variance_between_problems(warehouse):
    k, n = np.array([(sum(runs), len(runs)) for runs in CASES["uneven"][0]]).T
    rate, variance = np.mean(k / n), np.var(k / n, ddof=1) / 40
    size = rate * (1 - rate) / variance * (stats.norm.ppf(0.975) / stats.t.ppf(0.975, 39)) ** 2
    assert 40 < size < n.sum()
    assert accuracy_interval(warehouse, "uneven", "x") == ("clustered", wilson(rate, size))


def test_runs_that_always_agree_are_worth_one_a_problem(warehouse):
    assert accuracy_interval(warehouse, "copies", "x") == ("clustered", wilson(0.7, 10))
    assert accuracy_interval(warehouse, "three", "y") == ("clustered", wilson(1, 3))
    assert accuracy_interval(warehouse, "copies", "y") == ("wilson", wilson(1, 10))
    query = """select pass_at_low, pass_at_high, pass_hat_low, pass_hat_high from repeat_rates
        where benchmark_id = 'copies' and k = 3"""
    assert warehouse.one(query) == pytest.approx(2 * wilson(0.7, 10))


def test_other_rates_have_no_interval_with_repeats(warehouse):
    query = """select benchmark_id, pass_rate_low is not null from recovery_by_verdict
        where arm = 'y' and verdict_number = 2 order by all"""
    assert warehouse.rows(query) == [("budget", True), ("budget_repeats", False)]


def test_a_contrast_with_repeats_is_a_paired_t_test_on_problem_means(warehouse):
    x, y = ([mean(runs) for runs in arm] for arm in CASES["uneven"])
    test = stats.ttest_rel(y, x)
    expected = (40, mean(y) - mean(x), *test.confidence_interval(), test.pvalue)
    found = contrast(warehouse, "uneven", "n, delta, interval_low, interval_high, p")
    assert found == pytest.approx(expected)
    unused = "coalesce(both_right, x_only, y_only, both_wrong, newcombe_low, ci_low, power)"
    assert contrast(warehouse, "uneven", f"method, {unused}") == ("clustered", None)


def test_many_repeats_of_few_problems_prove_nothing(warehouse):
    delta, low, p = contrast(warehouse, "three", "delta, interval_low, p")
    assert delta == 1
    assert low < 0
    assert p == pytest.approx(stats.binomtest(3, 3).pvalue, abs=0.03)
    assert contrast(warehouse, "one", "delta, interval_low, p, p_holm") == (0.5, None, None, None)
    assert warehouse.one("select difference, ci_low from difference_in_differences") == (0, None)


def test_each_outcome_averages_its_own_runs_of_shared_problems(warehouse):
    columns = "n, n_x_runs, n_y_runs, x_right, y_right"
    assert contrast(warehouse, "ungraded", columns) == (2, 4, 4, 1.5, 1)
    assert contrast(warehouse, "ungraded", columns, "asgraded") == (1, 1, 2, 1, 1)


def test_without_repeats_the_interval_is_tangos(warehouse):
    columns = """method, y_only, interval_low = tango_low(n, x_only, y_only),
        interval_high = tango_high(n, x_only, y_only)"""
    assert contrast(warehouse, "single", columns) == ("mcnemar", 1, True, True)


def test_equal_budget_recovery_cuts_both_arms_and_needs_both_budgets(warehouse):
    outcome = "equal_budget_recovery"
    columns = "vs_arm, shared_budget, n, x_right, y_right"
    assert contrast(warehouse, "budget", columns, outcome) == ("y", 2, 3, 1, 1)
    assert contrast(warehouse, "budget_repeats", columns, outcome) == ("y", 2, 3, 1, 1.5)


def test_a_shared_run_is_found_by_its_file_or_by_its_transcript_and_time(warehouse):
    query = """select benchmark_id, message from intermediate.int_findings
        where check_name = 'shared_run' and status = 'warn'"""
    found = dict(warehouse.rows(query))
    assert found.keys() == {"same_file", "same_text"}
    assert "x/file.json and y/file.json" in found["same_file"]
    assert "On 1 of 3 paired problems" in found["same_text"]


def test_arms_without_messages_are_not_cleared_of_sharing_a_run(warehouse):
    query = """select benchmark_id from findings
        where check_name = 'shared_run' and status = 'ok'"""
    assert warehouse.rows(query) == [("other_run",)]
