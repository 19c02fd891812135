"""Tango's interval against its definition, and how often it passes a loss of the whole margin."""

from itertools import product

import numpy as np
import pytest
from scipy import optimize, special, stats


def score(n, x_only, y_only, delta):
    """The score statistic, with the nuisance rate found by maximising the likelihood."""

    def misfit(rate):
        chances = [rate, rate + delta, 1 - 2 * rate - delta]
        return -special.xlogy([x_only, y_only, n - x_only - y_only], chances).sum()

    bounds = (max(0, -delta), (1 - delta) / 2)
    rate = optimize.minimize_scalar(misfit, bounds=bounds, options={"xatol": 1e-12}).x
    return (y_only - x_only - n * delta) / np.sqrt(n * (2 * rate + delta * (1 - delta)))


def test_each_limit_is_where_the_score_test_begins_to_reject(call):
    tables = [(40, 0, 0), (44, 1, 0), (50, 2, 12), (9, 4, 5), (100_000, 300, 17)]
    for function, z in (("tango_low", 1.959964), ("tango_high", -1.959964)):
        limits = zip(tables, call(function, tables), strict=True)
        assert [score(*table, limit) for table, limit in limits] == pytest.approx([z] * 5, 1e-5)


def test_a_limit_reaches_the_end_of_the_range_only_when_every_pair_does(call):
    assert call("tango_low", [(5, 5, 0)]) == [-1]
    assert call("tango_high", [(5, 0, 5)]) == [1]
    assert 0 < call("tango_low", [(5, 0, 5)])[0] < 1


@pytest.mark.parametrize("n", [20, 40, 60, 74, 110])
def test_a_loss_of_the_whole_margin_is_ruled_out_in_under_one_study_of_twenty(call, n):
    tables = [(n, x, y) for x in range(n + 1) for y in range(n + 1 - x)]
    _, x_only, y_only = np.array(tables).T
    low = np.array(call("tango_low", tables))
    for margin, gained in product([0.02, 0.05, 0.1, 0.2], [0, 0.01, 0.1]):
        lost = gained + margin
        chances = stats.binom.pmf(x_only, n, lost)
        chances *= stats.binom.pmf(y_only, n - x_only, gained / (1 - lost))
        assert chances[low >= -margin].sum() < 0.05
