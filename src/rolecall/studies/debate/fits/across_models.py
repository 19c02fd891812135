"""How well alpha predicts collapse across models, once both are taken as measured with error.

The draws are taken one by one, in the study's order, so that its seeds give its digits.
"""

from collections.abc import Iterator

import numpy as np

from rolecall.studies.debate.fits.arrays import Array, Columns, codes, percentile_interval
from rolecall.studies.debate.fits.estimates import Estimate, Progress, estimates, skipped

N_DRAWS = 20_000
TOO_FEW_MODELS = "It needs three models with both probes and debates."


def errors_in_variables(models: Columns) -> Iterator[Estimate]:
    """Spearman's rho of alpha and collapse, each redrawn from its own sampling error."""
    scope, alpha = "fit/eiv_bootstrap", models["alpha"]
    if len(alpha) < 3:
        yield from skipped(scope, TOO_FEW_MODELS)
        return
    error = np.sqrt(np.maximum(alpha * (1 - alpha), 1e-6) / models["n_probes"])
    rng, shape = np.random.default_rng(20260427), _jeffreys(models)
    draws = np.array([(rng.normal(alpha, error), rng.beta(*shape)) for _ in range(N_DRAWS)])
    x, y = _centred_ranks(draws[:, 0].clip(0, 1)), _centred_ranks(draws[:, 1])
    spread = np.sqrt((x * x).sum(axis=1) * (y * y).sum(axis=1))
    # Clipping can tie every alpha, which leaves that draw without a rho.
    rho = (x * y).sum(axis=1)[spread > 0] / spread[spread > 0]
    lo, hi = percentile_interval(rho)
    yield from estimates(
        scope, len(alpha), median=np.median(rho), lo=lo, hi=hi, share_positive=np.mean(rho > 0)
    )


def held_out_families(models: Columns, progress: Progress) -> Iterator[Estimate]:
    """Prediction intervals for each family's mean collapse, from a line through the others."""
    families, family = sorted(set(models["family"])), codes(models["family"])
    n = len(families)
    shares = np.eye(n)[family] / np.bincount(family)
    x, observed = models["alpha"] @ shares, 100 * models["conditional_collapse"] @ shares
    if n < 4 or any(np.ptp(np.delete(x, held)) < 1e-9 for held in range(n)):
        yield from skipped("fit/held_out", "It needs four families whose alphas differ.")
        return
    rng, shape = np.random.default_rng(20260430), _jeffreys(models)
    covered = {"covered80": 0, "covered95": 0}
    for held, name in enumerate(families):
        progress(held, n)
        draws = [(rng.beta(*shape), rng.standard_t(n - 3)) for _ in range(N_DRAWS)]
        rates, t = map(np.array, zip(*draws, strict=True))
        predicted, error = _predict(
            np.delete(x, held), np.delete(100 * rates @ shares, held, axis=1), x[held]
        )
        limits: dict[str, float] = {}
        for level in (80, 95):
            lo, hi = np.percentile(predicted + t * error, [50 - level / 2, 50 + level / 2])
            limits |= {f"lo{level}_pct": lo, f"hi{level}_pct": hi}
            covered[f"covered{level}"] += np.clip(lo, 0, 100) <= observed[held] <= hi.clip(0, 100)
        yield from estimates(f"fit/held_out/{name}", n, **limits)
    yield from estimates("fit/held_out", n, **covered)


def _jeffreys(models: Columns) -> tuple[Array, Array]:
    return models["n_collapses"] + 0.5, models["n_initially_right"] - models["n_collapses"] + 0.5


def _centred_ranks(rows: Array) -> Array:
    """Twice each value's average rank within its row, less the mean of that."""
    return np.column_stack([np.sign(column[:, None] - rows).sum(axis=1) for column in rows.T])


def _predict(x: Array, ys: Array, at: float) -> tuple[Array, Array]:
    """For each row of `ys`, its least-squares line at `at`, and the error of a prediction there."""
    dx, dy, distance = x - x.mean(), ys - ys.mean(axis=1, keepdims=True), at - x.mean()
    slope = dy @ dx / (dx @ dx)
    variance = ((dy - np.outer(slope, dx)) ** 2).sum(axis=1) / (len(x) - 2)
    error = np.sqrt(variance * (1 + 1 / len(x) + distance**2 / (dx @ dx)))
    return ys.mean(axis=1) + slope * distance, error
