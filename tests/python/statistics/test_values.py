"""Each statistic against SciPy, or against a direct sum that shares no shortcut with the SQL."""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest
from scipy import stats

LEVELS = (0.001, 0.025, 0.5, 0.975)
SMALL_PAIRINGS = [(n, x, y) for n in range(1, 9) for x in range(n + 1) for y in range(n - x + 1)]
LARGE_PAIRINGS = [
    (96, 17, 9),
    (1600, 7, 181),
    (1600, 0, 1),
    (1600, 0, 1599),
    (1601, 800, 801),  # Every pair is discordant, so only odd net counts can occur.
    (1601, 800, 800),
    (16_000, 1100, 1300),
    (100_000, 3, 1),
    (100_000, 24_900, 25_100),
]


def exactly(expected, absolute=0.0, relative=0.0):
    """Unlike `pytest.approx`, allow nothing by default: 1e-45 must not pass for 0."""
    return pytest.approx(expected, abs=absolute, rel=relative)


def wilson(k, n):
    return stats.binomtest(k, n).proportion_ci(method="wilson")


def test_wilson_matches_scipy(call):
    rows = [(k, n) for n in (1, 2, 7, 276, 100_000) for k in {0, 1, n // 3, n - 1, n}]
    low, high = zip(*(wilson(*row) for row in rows), strict=True)
    assert call("wilson_low", rows) == exactly(low, absolute=1e-15)
    assert call("wilson_high", rows) == exactly(high, absolute=1e-15)


def test_wilson_is_exact_at_the_ends(call):
    assert set(call("wilson_low", [(0, n) for n in range(1, 3000)])) == {0}
    assert set(call("wilson_high", [(n, n) for n in range(1, 3000)])) == {1}


def test_mcnemar_matches_scipy(call):
    rows = [
        *product([0, 1, 2, 3, 7, 19, 181, 900], repeat=2),
        (24_900, 25_100),
        (45_000, 55_000),
        (50_000, 49_998),
    ]
    expected = [min(1, 2 * stats.binom.cdf(min(row), sum(row), 0.5)) for row in rows]
    assert call("mcnemar_p", rows) == exactly(expected, relative=1e-9)


def test_mcnemar_is_exactly_one_without_evidence(call):
    assert call("mcnemar_p", [(0, 0), (0, 1), (79, 79), (27, 26)]) == [1] * 4


def test_fisher_matches_scipy(call):
    rows = [
        *(row for row in product([0, 1, 2, 5, 12], repeat=4) if any(row)),
        (4, 272, 35, 216),
        (400, 0, 0, 400),
        (1, 99_999, 9, 20),
        (30, 70, 1000, 99_000),
        (25_000, 25_100, 25_100, 25_000),
        (22_000, 19_000, 19_000, 22_000),
    ]
    expected = [stats.fisher_exact([row[:2], row[2:]]).pvalue for row in rows]
    assert call("fisher_p", rows) == exactly(expected, relative=1e-9)


def test_the_closed_form_critical_count_is_exact(database):
    found = database.execute("from critical_counts").fetchnumpy()
    assert (stats.binom.cdf(found["critical"], found["discordant"], 0.5) <= 0.025).all()
    assert (stats.binom.cdf(found["critical"] + 1, found["discordant"], 0.5) > 0.025).all()


def likely_counts(n, rate):
    counts = np.arange(n + 1)
    chances = stats.binom.pmf(counts, n, rate)
    return counts[chances > 1e-16], chances[chances > 1e-16]


def direct_power(n, x_only, y_only):
    discordant, chances = likely_counts(n, min(1, (x_only + y_only) / n))
    critical = stats.binom.ppf(0.025, discordant, 0.5) - 1
    share = x_only / (x_only + y_only or 1)
    return chances @ sum(stats.binom.cdf(critical, discordant, s) for s in (share, 1 - share))


def test_power_matches_a_direct_sum(call):
    fractional = [(400, 12.25, 31.75), (400, 0.0, 0.01), (30, 0.1 * 3, 29.7), (5000, 250, 250)]
    rows = SMALL_PAIRINGS + LARGE_PAIRINGS + fractional
    expected = [direct_power(*row) for row in rows]
    assert call("mcnemar_power", rows) == exactly(expected, absolute=1e-9)


def net_count_law(n, x_only, y_only):
    """The values and chances of a resample's net count, by repeated convolution of one draw."""
    lowest, law = 0, np.ones(1)
    for bit in f"{n:b}":
        lowest, law = 2 * lowest, np.convolve(law, law)
        if bit == "1":
            draw = np.array([x_only, n - x_only - y_only, y_only]) / n
            lowest, law = lowest - 1, np.convolve(law, draw)
        kept = np.flatnonzero(law > 1e-22)
        lowest, law = lowest + kept[0], law[kept[0] : kept[-1] + 1]
    return lowest + np.arange(len(law)), law


def quantiles(values, chances):
    order = np.argsort(values)
    return values[order][np.searchsorted(chances[order].cumsum(), np.array(LEVELS) - 1e-12)]


def test_paired_bootstrap_matches_convolution(call):
    pairings = SMALL_PAIRINGS + LARGE_PAIRINGS
    expected = [q / row[0] for row in pairings for q in quantiles(*net_count_law(*row))]
    rows = [(*row, level) for row in pairings for level in LEVELS]
    assert call("paired_bootstrap_quantile", rows) == expected


def test_a_level_that_is_met_exactly_counts_as_reached(call):
    cumulative = np.cumsum([Fraction(comb(8, k), 2**8) for k in range(8)])
    rows = [(8, 4, 4, float(level)) for level in cumulative]
    assert call("paired_bootstrap_quantile", rows) == [(2 * k - 8) / 8 for k in range(8)]


def test_difference_bootstrap_matches_the_joint_law(call):
    pairings = [(1, 0, 0), (1, 1, 0), (5, 2, 3), (7, 0, 2), (400, 25, 32), (1601, 105, 69)]
    rows, expected = [], []
    for first, second in [*product(pairings, repeat=2), ((16_000, 1100, 1300), (99_991, 40, 9))]:
        (net_1, law_1), (net_2, law_2) = net_count_law(*first), net_count_law(*second)
        differences = np.add.outer(-net_1 / first[0], net_2 / second[0])
        expected.extend(quantiles(differences.ravel(), np.outer(law_1, law_2).ravel()))
        rows.extend((*first, *second, level) for level in LEVELS)
    assert call("difference_bootstrap_quantile", rows) == exactly(expected, absolute=1e-14)


def direct_newcombe(both_right, x_only, y_only, both_wrong):
    n = both_right + x_only + y_only + both_wrong
    x_right, y_right = both_right + x_only, both_right + y_only
    x, y = x_right / n, y_right / n
    (x_low, x_high), (y_low, y_high) = wilson(x_right, n), wilson(y_right, n)
    cross = both_right * both_wrong - x_only * y_only
    margins = x_right * (n - x_right) * y_right * (n - y_right)
    phi = (max(cross - n / 2, 0) if cross > 0 else cross) / margins**0.5 if margins else 0

    def combined(u, v):
        return (u * u - 2 * phi * u * v + v * v) ** 0.5

    return y - x - combined(y - y_low, x_high - x), y - x + combined(y_high - y, x - x_low)


def test_newcombe_matches_an_implementation_on_scipy(call):
    rows = [row for row in product([0, 1, 3, 40], repeat=4) if any(row)]
    rows += [(50_000, 0, 0, 50_000), (70_000, 900, 1100, 28_000)]
    low, high = zip(*(direct_newcombe(*row) for row in rows), strict=True)
    assert call("newcombe_low", rows) == exactly(low, absolute=1e-12)
    assert call("newcombe_high", rows) == exactly(high, absolute=1e-12)


def test_newcombe_matches_his_table(call):
    """Table III of the 1998 paper, method 10, as several public test suites quote it."""
    table = {
        (36, 2, 12, 0): (0.0569, 0.3404),
        (20, 2, 12, 16): (0.0562, 0.3292),
        (35, 0, 14, 1): (0.1461, 0.4175),
        (2, 1, 97, 0): (0.8721, 0.9854),
        (0, 0, 30, 0): (0.8395, 1.0),
        (54, 0, 0, 0): (-0.0664, 0.0664),
        (53, 0, 0, 1): (-0.0729, 0.0729),
        (30, 0, 0, 24): (-0.0358, 0.0358),
    }
    low, high = zip(*table.values(), strict=True)
    assert call("newcombe_low", list(table)) == exactly(low, absolute=5e-5)
    assert call("newcombe_high", list(table)) == exactly(high, absolute=5e-5)


def test_holm_matches_the_step_down_procedure(database):
    families = defaultdict(list)
    for family, outcome, *row in database.execute(
        "select family, outcome, p, p_holm, holm_family_size from adjusted order by p"
    ).fetchall():
        families[family, outcome].append(row)
    assert sum(map(len, families.values())) == 240
    for rows in families.values():
        size = sum(p is not None for p, _, _ in rows)
        adjusted = 0
        for place, (p, *found) in enumerate(rows[:size]):
            adjusted = max(adjusted, min(1, p * (size - place)))
            assert found == [adjusted, size]
        assert all(row == [None] * 3 for row in rows[size:])


def test_holm_adds_two_columns_only(database):
    added = database.table("adjusted").columns[len(database.table("contrasts").columns) :]
    assert added == ["p", "p_holm", "holm_family_size"]
