"""The comparing marts against SciPy, and their rules, on invented studies."""

from itertools import product

import numpy as np
import pytest
from scipy import linalg, stats

from support.scored_studies import runs, t_test, write

dice = np.random.default_rng(7)
N = 36
X, Y, Z = (dice.uniform(1, 7, N).round(4) + lift for lift in (0, 2, 0.3))
TOPICS = np.array(["art"] * 6 + ["law"] * 12 + ["sea"] * 18)
PASSAGES = np.array([0] * 3 + [1] * 5 + [2] * 8 + [3] * 20)
GRID = dice.uniform(0, 10, (2, 2, 3, N))  # Model, team, aid, problem.
PASSES = dice.random((5, 2, 60)) < np.array([0.02, 0.3, 0.5, 0.9, 1])[:, None, None]
SIZES = [60, 60, 47, 60, 21]
TEST = "delta, interval_low, interval_high, p"


def scored():
    for arm, values in zip("xyz", (X, Y, Z), strict=True):
        common = {"loss": values, "dollars": values * 1e-7, "tokens": 9, "topic": TOPICS}
        yield runs("plain", arm, rating=values, **common)
        yield runs("passages", arm, rating=values, passage=PASSAGES)
    yield runs("repeats", "x", rating=[1, 2, 3, 9, None], id=[0, 0, 0, 1, 1], repeat=range(5))
    yield runs("repeats", "y", rating=[4, 5, 6], id=[0, 1, 2])
    for study, n, lift in (("shifted", 8, 0.1), ("same", 100, 0), ("few", 3, 0)):
        values = np.linspace(1, 9, n)
        yield runs(study, "x", rating=values, loss=values, dollars=0, tokens=5)
        yield runs(study, "y", rating=values + lift, loss=values + lift, dollars=0, tokens=0)
    for number in range(7):
        yield runs("crowd", f"a{number}", rating=X + (number * 3 % 7) / 10)


def graded():
    passages = np.arange(16) // 4
    yield runs("quiz", "x", ok=passages == 0, passage=passages)
    yield runs("quiz", "y", ok=passages < 3, passage=passages)
    for (number, size), arm in product(enumerate(SIZES), (0, 1)):
        study = "actors" if number < 3 else "extremes"
        yield runs(study, "xy"[arm], f"m{number}", ok=PASSES[number, arm, :size], topic="one")
    for study, n_gained in (("still", 0), ("four", 4)):
        for model, arm in product("ab", "xy"):
            n_right = 3 + n_gained * (model + arm == "by")
            yield runs(study, arm, model, ok=np.arange(10) < n_right)
    for arm in (0, 1):
        yield runs("topics", "xy"[arm], ok=PASSES[2, arm, :N], topic=TOPICS)


def crossed():
    for model, team, aid in product(range(2), range(2), range(3)):
        values = GRID[model, team, aid]
        yield runs("grid", "", f"m{model}", team=f"t{team}", aid=f"a{aid}", rating=values)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    studies = {"scored": scored(), "graded": graded(), "crossed": crossed()}
    return write(tmp_path_factory.mktemp("logs"), {"max_cells_compared_in_pairs": 6}, **studies)


@pytest.fixture(scope="module")
def built(build, folder):
    warehouse = build(folder)
    assert warehouse.failed_tests == set()
    return warehouse


def pair(built, study, columns, measure="rating", table="comparisons", where="true"):
    query = f"""select {columns} from {table}
        where benchmark_id = ? and measure = ? and arm = 'x' and vs_arm = 'y' and {where}"""
    return built.one(query, study, measure)


def cell(built, study, columns, measure="rating", arm="x", table="measure_summary"):
    query = f"select {columns} from {table} where benchmark_id = ? and measure = ? and arm = ?"
    return built.one(query, study, measure, arm)


@pytest.mark.parametrize(("measure", "scale"), [("rating", 1), ("cost_usd", 1e-7)])
def test_means_and_tests_are_scipys_at_any_scale(built, measure, scale):
    assert pair(built, "plain", TEST, measure) == t_test((Y - X) * scale)
    interval = stats.ttest_1samp(X * scale, 0).confidence_interval()
    found = cell(built, "plain", "mean, interval_low, interval_high", measure)
    assert found == pytest.approx((X.mean() * scale, *interval), rel=1e-9, abs=0)


def test_a_verdict_minds_the_direction_and_the_family(built):
    p = stats.ttest_rel(Y, X).pvalue
    assert p < min(stats.ttest_rel(Z, Y).pvalue, stats.ttest_rel(Z, X).pvalue)
    assert pair(built, "plain", "verdict, p_holm") == ("better", pytest.approx(3 * p))
    assert pair(built, "plain", "verdict, y_only", "loss") == ("worse", (Y < X).sum())
    assert pair(built, "plain", "verdict", "cost_usd") == "worse"
    assert cell(built, "plain", "rank", "loss", "y", "leaderboard") == 3


def test_a_pair_can_be_read_either_way_and_judged_in_another_family(built):
    query = f"""with chosen as (
            select * replace ('mine' as holm_family) from both_ways('comparisons')
            where benchmark_id = 'plain' and measure = 'rating' and arm = 'y' and vs_arm = 'x'
        )
        select {TEST}, x_mean, p_holm = p, verdict from with_verdicts('chosen')"""
    *test, x_mean, is_alone, verdict = built.one(query)
    assert tuple(test) == t_test(X - Y)
    assert (x_mean, is_alone, verdict) == (pytest.approx(Y.mean()), True, "worse")
    assert built.one("select count(*) from both_ways('slice_comparisons')") > 0


def test_repeats_are_averaged_first_and_only_shared_problems_are_paired(built):
    assert cell(built, "repeats", "n_runs, n_measured, n_problems, mean") == (5, 4, 2, 5.5)
    assert pair(built, "repeats", TEST) == t_test([4 - 2, 5 - 9])
    assert pair(built, "repeats", "n, y_mean, n_x_problems, n_y_problems") == (2, 4.5, 2, 3)


def test_differences_that_do_not_vary_get_the_sign_test(built):
    p = pytest.approx(stats.binomtest(8, 8).pvalue)
    assert pair(built, "shifted", "method, p, interval_low < 0") == ("sign", p, True)
    assert pair(built, "shifted", "p, interval_low", "loss") == (p, None)


def test_equivalence_needs_a_range_and_enough_problems(built):
    unseen = stats.binomtest(0, 100).proportion_ci().high
    found = pair(built, "same", "p, interval_high, verdict")
    assert found == (1, pytest.approx(10 * unseen), "equivalent")
    assert pair(built, "same", "verdict", "loss") == pair(built, "few", "verdict") == "inconclusive"


def test_a_cost_of_nothing_beside_tokens_is_unpriced(built):
    assert cell(built, "few", "n_measured, mean", "cost_usd") == (0, None)
    assert cell(built, "few", "n_measured, mean", "cost_usd", "y") == (3, 0)


def test_unequal_clusters_get_bell_and_mccaffreys_error_and_degrees_of_freedom(built):
    gains = Y - X
    residual_maker = np.eye(N) - 1 / N
    # Each column takes the gains to one cluster's adjusted sum of residuals.
    columns = []
    for passage in range(4):
        rows = residual_maker[passage == PASSAGES]
        adjustment = linalg.fractional_matrix_power(rows[:, passage == PASSAGES], -0.5)
        columns.append((adjustment @ rows).sum(0) / N)
    error = np.linalg.norm(np.array(columns) @ gains)
    weights = np.linalg.eigvalsh(np.array(columns) @ np.array(columns).T)
    df = weights.sum() ** 2 / (weights**2).sum()
    interval = stats.t.interval(0.95, df, gains.mean(), error)
    expected = (gains.mean(), *interval, 2 * stats.t.sf(gains.mean() / error, df), df)
    found = pair(built, "passages", f"{TEST}, degrees_of_freedom")
    assert found == pytest.approx(expected, rel=1e-9)


def test_clusters_correct_the_contrasts_and_the_cells(built):
    p = built.one(
        "select p from paired_contrasts where benchmark_id = 'quiz' and outcome = 'final'"
    )
    assert p == pytest.approx(stats.ttest_1samp([0, 1, 1, 0], 0).pvalue)
    query = """select interval_method, final_accuracy_high, final_accuracy_high > wilson_high(4, 16)
        from cell_summary where benchmark_id = 'quiz' and arm = 'x'"""
    high = pytest.approx(cell(built, "quiz", "interval_high", "pass"))
    assert built.one(query) == ("clustered", high, True)


def test_pass_is_the_final_contrast_and_actors_are_compared_too(built):
    columns = f"x_cell_id, y_cell_id, n, method, {TEST}"
    contrasts = built.rows(f"select {columns} from paired_contrasts where outcome = 'final'")
    compared = built.rows(f"select {columns} from comparisons where measure = 'pass'")
    assert len(contrasts) > 5
    assert set(contrasts) < set(compared)
    x, y = PASSES[1, 0, :47], PASSES[2, 1, :47]
    x_only, y_only = (x & ~y).sum(), (y & ~x).sum()
    where = "actor_model = 'm1' and vs_actor_model = 'm2'"
    found = pair(built, "actors", "n, x_only, y_only, p", "pass", where=where)
    assert found == pytest.approx(
        (47, x_only, y_only, stats.binomtest(x_only, x_only + y_only).pvalue)
    )


def test_runs_with_only_scores_have_no_accuracy_and_are_not_attrition(built):
    query = """select distinct n_correct, final_accuracy, final_accuracy_high, n_ungraded
        from cell_summary where benchmark_id in ('plain', 'repeats', 'passages')"""
    assert built.rows(query) == [(None, None, None, 0)]
    for table in ("paired_contrasts", "repeat_rates", "attrition_causes"):
        assert built.rows(f"from {table} where benchmark_id in ('plain', 'repeats')") == []
    assert cell(built, "plain", "is_primary") is True


def test_past_the_cap_a_cell_meets_the_baseline_and_its_neighbours(built):
    met = built.rows("""select arm || vs_arm from comparisons
        where benchmark_id = 'crowd' and measure = 'rating'""")
    neighbours = {"a3a5", "a1a3", "a1a6", "a4a6", "a2a4"}
    assert {name for (name,) in met} == {f"a0a{number}" for number in range(1, 7)} | neighbours
    columns = "rank, rank_low, caveat like 'No rank interval%'"
    assert cell(built, "crowd", columns, arm="a2", table="leaderboard") == (1, None, True)


def test_slices_are_tested_alone_and_against_each_other(built):
    groups = [(Y - X)[topic == TOPICS] for topic in ("art", "law", "sea")]
    law = pair(built, "plain", TEST, table="slice_comparisons", where="slice_value = 'law'")
    assert law == t_test(groups[1])
    columns = "delta_over_problems, delta_over_slices, p_slices_differ"
    expected = (Y - X).mean(), np.mean([*map(np.mean, groups)]), stats.f_oneway(*groups).pvalue
    assert pair(built, "plain", columns, table="slice_summary") == pytest.approx(expected, rel=1e-9)
    x, y = PASSES[2, :, 18:N]
    where = "slice_value = 'sea'"
    found = pair(built, "topics", "p, family_size", "pass", "slice_comparisons", where)
    assert found == (pytest.approx(stats.binomtest((x & ~y).sum(), (x != y).sum()).pvalue), 3)


def test_factor_effects_are_t_tests_of_contrasts_within_problems(built):
    def effect(*names):
        query = f"""select {TEST} from factor_effects where benchmark_id = 'grid' and ? =
            concat_ws(' ', factor, level, vs_level, with_factor, with_level, with_vs_level)"""
        return built.one(query, " ".join(names))

    assert effect("actor_model m0 m1") == t_test((GRID[1] - GRID[0]).mean((0, 1)))
    gains = GRID[:, :, 2] - GRID[:, :, 1]
    assert effect("aid a1 a2") == t_test(gains.mean((0, 1)))
    assert effect("aid a1 a2", "team t0 t1") == t_test((gains[:, 1] - gains[:, 0]).mean(0))


def test_a_difference_in_differences_pairs_the_actors(built):
    query = """select difference, interval_low, interval_high, p from difference_in_differences
        where actor_model = 'm0' and vs_actor_model = 'm1'"""
    gains = np.diff(PASSES.astype(int), axis=1)[:, 0]
    assert built.one(query) == t_test(gains[1] - gains[0])


@pytest.mark.parametrize("study", ["still", "four"])
def test_few_discordant_pairs_do_not_make_that_difference_sure(built, study):
    query = """select interval_low < 0, interval_high > 0, caveat like '%too sure%'
        from difference_in_differences where benchmark_id = ?"""
    assert built.one(query, study) == (True, True, True)


def test_its_bootstrap_is_the_stored_functions(built):
    counts = "one.n, one.x_only, one.y_only, other.n, other.x_only, other.y_only"
    rows = built.rows(f"""with final as (from paired_contrasts where outcome = 'final')
        select [it.ci_low, it.ci_high], [difference_bootstrap_quantile({counts}, 0.025),
            difference_bootstrap_quantile({counts}, 0.975)]
        from difference_in_differences as it
        join final as one using (benchmark_id, actor_model)
        join final as other
            on it.benchmark_id = other.benchmark_id and it.vs_actor_model = other.actor_model""")
    assert len(rows) == 6
    assert [found for found, _ in rows] == [expected for _, expected in rows]


def test_faults_in_the_models_fail_their_tests(build, folder):
    faults = {
        "measure_summary": ("n_runs as n_measured", "measures_account_for_their_runs"),
        "comparisons": ("-delta as delta", "comparisons_are_coherent"),
        "leaderboard": ("n_cells + 1 - rank as rank", "ranks_are_coherent"),
        "int_factor_weights": ("sign(weight) as weight", "factor_weights_balance"),
    }
    edits = {
        model: lambda sql, fault=fault: f"select * replace ({fault}) from ({sql}\n)"
        for model, (fault, _) in faults.items()
    }
    tests = {test for _, test in faults.values()}
    assert build(folder, only=tests, edits=edits).failed_tests == tests
