"""Bootstrap intervals for what a gate gains, with the question as the unit."""

from collections.abc import Iterator

import numpy as np

from rolecall.studies.debate.fits.arrays import Columns, percentile_interval, split
from rolecall.studies.debate.fits.estimates import Estimate, estimates, skipped

N_DRAWS = 2_000
MIN_QUESTIONS = 10


def replay_intervals(scope: str, gated_questions: Columns) -> Iterator[Estimate]:
    for gate, questions in split(gated_questions, "gate"):
        n, net = questions["n"], questions["net"]
        if len(n) < MIN_QUESTIONS:
            yield from skipped(f"{scope}/{gate}", f"It needs {MIN_QUESTIONS} questions.")
            continue
        rng = np.random.default_rng(20260426)
        draws = (rng.integers(len(n), size=len(n)) for _ in range(N_DRAWS))
        lo, hi = percentile_interval(
            np.array([100 * net[rows].sum() / n[rows].sum() for rows in draws])
        )
        gain = 100 * net.sum() / n.sum()
        note = "Every resample gives this value, so the interval is no bound." if lo == hi else None
        yield from estimates(
            f"{scope}/{gate}", int(n.sum()), note, gain_pp=gain, lo_pp=lo, hi_pp=hi
        )
