"""Student's t and Fisher's F against SciPy."""

from itertools import product

import pytest
from scipy import stats

DEGREES = [1, 1.3, 2, 3, 3.4, 4, 7, 30, 133, 5000, 220_000]


def test_p_is_scipys_however_far_out(call):
    cases = list(product([0.0, 1e-9, 0.01, -0.7, 1.96, -4.0, 12.0, 30.0], DEGREES))
    expected = [2 * stats.t.sf(abs(t), df) for t, df in cases]
    assert call("student_t_p", cases) == pytest.approx(expected, rel=1e-8, abs=0)


def test_the_critical_value_is_scipys(call):
    found = call("student_t_critical", [(df,) for df in DEGREES])
    assert found == pytest.approx(stats.t.ppf(0.975, DEGREES), rel=1e-9)


def test_both_are_null_without_a_degree_of_freedom(call):
    assert call("student_t_p", [(1.0, 0), (None, 3)]) == [None, None]
    assert call("student_t_critical", [(0,), (-1,)]) == [None, None]


def test_the_tail_of_f_is_scipys(call):
    cases = list(
        product([0.0, 0.1, 1.0, 1.05, 3.0, 9.0], [1, 2, 7, 100], [1, 3.4, 5, 300, 500_000])
    )
    expected = [stats.f.sf(*case) for case in cases]
    assert call("f_test_p", cases) == pytest.approx(expected, rel=1e-8, abs=0)
