"""The corrected means and differences, against numpy and in simulated studies."""

import csv

import numpy as np
import pytest
from scipy import stats

from support.commands import rolecall

MAPPING = """
logs:
  files: runs.csv
  benchmark: benchmark
  arm: arm
  problem: problem
  repeat: repeat
  cluster: cluster
  outcome: judge
  trusted: person
arms: [solo, team]
"""
N_STUDIES, N_PROBLEMS, N_LABELLED = 400, 120, 30
TRUE_RATE = 0.5
Z = stats.norm.ppf(0.975)


def judged(rng, truth, false_passes, false_fails=0.05):
    return (rng.random(truth.shape) < np.where(truth, 1 - false_fails, false_passes)).astype(int)


def study(seed, n=N_PROBLEMS, false_passes=(0.05, 0.4), rates=(TRUE_RATE, TRUE_RATE), size=1):
    """For each arm, the truth and the judge's grades. Problems of a cluster are alike."""
    rng = np.random.default_rng(seed)

    def draws():
        own = np.repeat(rng.random(n // size), size)
        return np.where(rng.random(n) < 0.7, own, rng.random(n))

    shared = draws()
    truths = [(np.where(rng.random(n) < 0.5, shared, draws()) < r).astype(int) for r in rates]
    return [(y, judged(rng, y, lenience)) for y, lenience in zip(truths, false_passes, strict=True)]


def rows_of(name, arms, labelled, size=1, repeat=0):
    """`labelled` says, for an arm's number and a problem's, whether a person graded it."""
    for number, (arm, (truth, judge)) in enumerate(zip(("solo", "team"), arms, strict=True)):
        for k, (y, f) in enumerate(zip(truth, judge, strict=True)):
            yield name, arm, k, repeat, k // size, f, y if labelled(number, k) else ""


def write(folder, rows):
    with (folder / "runs.csv").open("w", newline="") as file:
        header = "benchmark", "arm", "problem", "repeat", "cluster", "judge", "person"
        csv.writer(file).writerows([header, *rows])
    (folder / "rolecall.yml").write_text(MAPPING)
    return folder


def first(n):
    return lambda _, k: k < n


def reference(y, f, n):
    """PPI++ in its paper's form, on labelled and unlabelled parts; and the variance, discounted."""
    total, y = len(f), y[:n]
    unseen = total - n
    centred = f - f.mean()
    gap = np.r_[centred[:n] / total - (f[:n] - f[:n].mean()) / n, centred[n:] / total]
    inflation = np.r_[np.full(n, n / (n - 1)), np.full(unseen, total / (total - 1))]
    own = np.r_[(y - y.mean()) / n, np.zeros(unseen)]
    root = np.sqrt(inflation)
    weight = np.clip(np.linalg.lstsq((root * gap)[:, None], -root * own)[0][0], 0, 1)
    lam = weight * unseen / total
    estimate = lam * f[n:].mean() + (y - lam * f[:n]).mean()
    alone, helped = y.var(ddof=1) / n, (inflation * (own + weight * gap) ** 2).sum()
    return estimate, alone, helped + 6 / n * (alone - helped)


def wilson(rate, n):
    half = Z * np.sqrt(rate * (1 - rate) / n + Z**2 / (4 * n**2))
    return (rate + Z**2 / (2 * n) + np.array([-half, half])) / (1 + Z**2 / n)


DESIGNS = {
    "paired": (1, first(N_LABELLED)),
    "apart": (1, lambda arm, k: k // N_LABELLED == arm),
    "clustered": (3, first(3 * N_LABELLED)),
}


def simulated_study(design, seed):
    size = DESIGNS[design][0]
    return study([seed, len(design)], N_PROBLEMS * size, size=size)


@pytest.fixture(scope="module", params=DESIGNS)
def simulated(request, build, tmp_path_factory):
    design = request.param
    size, labelled = DESIGNS[design]
    rows = (
        row
        for seed in range(N_STUDIES)
        for row in rows_of(seed, simulated_study(design, seed), labelled, size)
    )
    folder = write(tmp_path_factory.mktemp(design), rows)
    return design, build(folder, only=["corrected_means", "corrected_comparisons"])


def test_intervals_cover_the_truth_from_30_labelled_units(simulated):
    _, warehouse = simulated
    query = "select count(interval_low), avg((? between interval_low and interval_high)::int) from "
    n_means, means = warehouse.one(query + "corrected_means", TRUE_RATE)
    n_pairs, pairs = warehouse.one(query + "corrected_comparisons", 0)
    assert (n_means, n_pairs) == (2 * N_STUDIES, N_STUDIES)
    assert min(means, pairs) >= 0.93
    assert warehouse.one("select avg(judge_delta) from corrected_comparisons") > 0.15


@pytest.mark.parametrize("drawn", ["runs", "problems"])
def test_either_draw_is_unbiased_when_hard_problems_are_repeated_more(build, tmp_path, drawn):
    rng = np.random.default_rng(7)
    problems = np.repeat(np.arange(N_PROBLEMS), np.repeat([5, 1], N_PROBLEMS // 2))
    repeats = np.arange(len(problems)) - np.searchsorted(problems, problems)
    eligible = np.flatnonzero(repeats == 0) if drawn == "problems" else len(problems)
    rows = []
    for name in range(N_STUDIES):
        truth = (rng.random(len(problems)) < np.where(problems < N_PROBLEMS // 2, 0.2, 0.8)) * 1
        person = np.full(len(truth), "")
        chosen = rng.choice(eligible, 60, replace=False)
        person[chosen] = truth[chosen]
        runs = zip(problems, repeats, problems, judged(rng, truth, 0.5), person, strict=True)
        rows += [(name, "solo", *run) for run in runs]
    warehouse = build(write(tmp_path, rows), only=["corrected_means"])
    mean, coverage = warehouse.one(
        "select avg(mean), avg((? between interval_low and interval_high)::int) "
        "from corrected_means",
        TRUE_RATE,
    )
    assert mean == pytest.approx(TRUE_RATE, abs=0.012)
    assert coverage >= 0.93


def rated_study(seed, is_skewed):
    """For each arm, true ratings with a mean of 5, and a judge's, which adds 1 for the team."""
    rng = np.random.default_rng(seed)
    shared = rng.gamma(4, 0.5, N_PROBLEMS) if is_skewed else rng.normal(2, 1, N_PROBLEMS)
    truths = 3 + shared + rng.normal(0, 1, (2, N_PROBLEMS))
    return [(y, 0.8 * y + bonus + rng.normal(1, 0.7, N_PROBLEMS)) for bonus, y in enumerate(truths)]


def test_intervals_of_scores_cover_the_truth_and_are_narrower(build, tmp_path):
    rated = [rated_study(seed, is_skewed=seed % 2) for seed in range(N_STUDIES)]
    rows = (row for n, arms in enumerate(rated) for row in rows_of(n, arms, first(N_LABELLED)))
    scores = "scores: {rating: {field: judge, trusted: person}}"
    mapping = MAPPING.replace("outcome: judge\n  trusted: person", scores)
    (write(tmp_path, rows) / "rolecall.yml").write_text(mapping)
    warehouse = build(tmp_path, only=["corrected_means", "corrected_comparisons"])
    x, y = (np.array([arms[side][0][:N_LABELLED] for arms in rated]) for side in (0, 1))
    for table, truth, labels in [("means", 5, np.r_[x, y]), ("comparisons", 0, y - x)]:
        query = f"""select count(interval_low),
            avg((? between interval_low and interval_high)::int), avg(interval_high - interval_low)
            from corrected_{table}"""
        n, coverage, width = warehouse.one(query, truth)
        low, high = stats.ttest_1samp(labels, 0, axis=1).confidence_interval()
        assert n == len(labels)
        assert coverage >= 0.93
        assert width < np.mean(high - low)
    assert warehouse.one("select avg(judge_delta) from corrected_comparisons") > 0.9


def test_intervals_are_narrower_than_those_of_the_labels_alone(simulated):
    design, warehouse = simulated
    size, labelled = DESIGNS[design]
    means, pairs = [], []
    for seed in range(N_STUDIES):
        x, y = (
            truth[[labelled(arm, k) for k in range(len(truth))]].reshape(-1, size).mean(axis=1)
            for arm, (truth, _) in enumerate(simulated_study(design, seed))
        )
        test = stats.ttest_ind if design == "apart" else stats.ttest_rel
        pairs.append(np.ptp(test(y, x).confidence_interval()))
        alone = stats.ttest_1samp(y, 0).confidence_interval()
        means.append(np.ptp(alone if size > 1 else wilson(y.mean(), N_LABELLED)))
    query = "select avg(interval_high - interval_low) from "
    assert warehouse.one(query + "corrected_means where arm = 'team'") < np.mean(means)
    assert warehouse.one(query + "corrected_comparisons") < np.mean(pairs)


FAVOURED = study(1, 400, false_passes=(0.02, 0.6))
MASKED = study(2, 400, false_passes=(0.02, 0.6), rates=(0.6, 0.3))
FAIR = study(3, 400, false_passes=(0.05, 0.05), rates=(0.3, 0.7))


@pytest.fixture(scope="module")
def studies(build, tmp_path_factory):
    perfect = [(np.ones(100, int), np.ones(100, int))] * 2
    rows = [
        *rows_of("favoured", FAVOURED, first(100)),
        *rows_of("masked", MASKED, first(100)),
        *rows_of("fair", FAIR, first(100)),
        *rows_of("picked", FAIR, lambda arm, k: k < 100 and FAIR[arm][1][k]),
        *rows_of("few", FAIR, first(4)),
        *rows_of("perfect", perfect, first(30)),
        *rows_of("whole", FAIR, first(400)),
        *rows_of("repeated", FAVOURED, first(100)),
        *rows_of("repeated", FAVOURED, first(0), repeat=1),
    ]
    return build(write(tmp_path_factory.mktemp("studies"), rows))


def test_the_sql_equals_an_independent_implementation(studies):
    for arm, (y, f) in zip(("solo", "team"), FAVOURED, strict=True):
        estimate, alone, variance = reference(y, f, 100)
        query = """select mean, interval_low, interval_high from corrected_means
            where benchmark_id = 'favoured' and arm = ?"""
        expected = estimate, *wilson(estimate, 100 * alone / variance)
        assert studies.one(query, arm) == pytest.approx(expected)
    (x, x_judge), (y, y_judge) = MASKED
    estimate, _, variance = reference(y - x, y_judge - x_judge, 100)
    law = stats.t(99, estimate, np.sqrt(variance))
    query = """select delta, interval_low, interval_high, p from corrected_comparisons
        where benchmark_id = 'masked'"""
    assert studies.one(query) == pytest.approx((estimate, *law.interval(0.95), 2 * law.sf(0)))
    assert not studies.failed_tests


def test_labels_that_all_agree_leave_room_for_doubt(studies):
    query = "select interval_low, interval_high from {} where benchmark_id = 'perfect' limit 1"
    assert studies.one(query.format("corrected_means")) == pytest.approx(wilson(1, 30))
    low, high = studies.one(query.format("corrected_comparisons"))
    assert low < -0.1 < 0.1 < high


def test_with_every_run_labelled_the_judge_has_no_say(studies):
    query = "select mean, weight from corrected_means where benchmark_id = 'whole' and arm = 'team'"
    assert studies.one(query) == pytest.approx((FAIR[1][0].mean(), 0))


def test_repeats_of_a_problem_are_one_unit(studies):
    query = "select n, n_trusted, delta, p from corrected_comparisons where benchmark_id = ?"
    assert studies.one(query, "repeated") == pytest.approx(studies.one(query, "favoured"))


def test_each_finding_warns_of_its_own_fault_alone(studies):
    def warned(check):
        query = """select distinct benchmark_id from findings
            where check_name = ? and status = 'warn'"""
        return {name for (name,) in studies.rows(query, check)}

    assert warned("judge_favours_arm") - {"picked"} == {"favoured", "masked", "repeated"}
    assert warned("labelled_runs_differ") == {"picked"}
    assert warned("correction_changes_verdict") - {"picked"} == {"favoured", "masked", "repeated"}


def compare(studies, benchmark, *arguments, status=0):
    arguments = "--db", studies.path, "--benchmark", benchmark, *arguments
    return " ".join(rolecall(studies, "compare", *arguments, status=status).output.split())


def test_compare_leads_with_the_correction_only_when_it_disagrees(studies):
    masked, fair = (compare(studies, name, "solo", "team") for name in ("masked", "fair"))
    assert masked.startswith("team is worse")
    assert masked.index("Corrected") < masked.index("By judge")
    assert fair.startswith("team is better")
    assert fair.index("By judge") < fair.index("Corrected")
    assert "trusted grades for 6 more problems" in compare(studies, "few", "solo", "team")


def test_the_gate_fails_if_either_is_worse(studies):
    gate = "--fail-on", "worse"
    assert "by trusted grades" in compare(studies, "masked", "solo", "team", *gate, status=1)
    assert "grades on" not in compare(studies, "masked", "team", "solo", *gate, status=1)
    compare(studies, "fair", "solo", "team", *gate)


def test_the_report_and_a_papers_tables_show_the_correction(studies, tmp_path):
    low, high = studies.one(
        """select 100 * interval_low, 100 * interval_high from corrected_means
        where benchmark_id = 'favoured' and arm = 'team'"""
    )
    rolecall(studies, "report", "--out", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert f"{low:.1f} to {high:.1f}" in page
    assert "by the judge: team is better" in page
    assert f"{low:.1f}, {high:.1f}" in rolecall(studies, "export", "corrected-means").output
    assert "worse" in rolecall(studies, "export", "corrected-comparisons").output
