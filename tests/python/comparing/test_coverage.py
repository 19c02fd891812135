"""How often each interval holds the truth, in simulated studies of 30 units with no effect."""

from itertools import product

import numpy as np
import pytest

from support.scored_studies import runs, write

N_STUDIES, N = 300, 30
MARTS = ["comparisons", "factor_effects", "difference_in_differences"]
# Each has a mean of 1/2: one is bell-shaped, and one has most problems near an end.
LAWS = {"bell": (6, 6), "ends": (0.5, 0.5)}
UNEVEN = np.repeat(range(12), [23, 8, 5, 4, 3, 2, 2, 2, 1, 1, 1, 1])  # A cluster for each problem.


@pytest.fixture(scope="module", params=LAWS)
def built(request, build, tmp_path_factory):
    dice = np.random.default_rng(1)

    def draw(size=N):
        return dice.beta(*LAWS[request.param], size)

    scored, graded, crossed = [], [], []
    passages = np.repeat(np.arange(N), dice.integers(1, 4, N))
    for study in range(N_STUDIES):
        ease = draw()
        for one, other in product("ab", "ab"):
            rating = 5 * (ease + draw())
            crossed.append(runs(f"plain {study}", "", team=one, aid=other, rating=rating))
            graded.append(runs(f"passes {study}", one, other, ok=dice.random(N) < ease))
        for arm in "abc":
            rating = 5 * (draw()[UNEVEN] + draw(len(UNEVEN)))
            scored.append(runs(f"uneven {study}", arm, rating=rating, passage=UNEVEN))
        for arm in "abcd":  # A single pair a study would measure coverage only to 3 points.
            rating = 5 * (draw()[passages] + draw(len(passages)))
            scored.append(runs(f"clustered {study}", arm, rating=rating, passage=passages))
    folder = write(tmp_path_factory.mktemp("logs"), scored=scored, graded=graded, crossed=crossed)
    return build(folder, only=MARTS)


@pytest.mark.parametrize(
    ("table", "studies", "truth"),
    [
        ("measure_summary", "plain", 5),
        ("measure_summary", "clustered", 5),
        ("measure_summary", "passes", 0.5),
        ("comparisons", "plain", 0),
        ("comparisons", "clustered", 0),
        ("comparisons", "uneven", 0),
        ("comparisons", "passes", 0),
        ("factor_effects", "plain", 0),
        ("factor_effects", "passes", 0),
        ("difference_in_differences", "passes", 0),
    ],
)
def test_the_interval_covers_as_the_manual_says(built, table, studies, truth):
    query = f"""select count(*), avg((? between interval_low and interval_high)::int)
        from {table} where starts_with(benchmark_id, ?) and interval_low is not null"""
    n, covered = built.one(query, truth, studies)
    assert n >= N_STUDIES
    assert 0.93 <= covered <= 0.99
