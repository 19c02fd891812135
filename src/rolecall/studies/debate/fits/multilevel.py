"""The Bayesian model of collapse: its rows, what is reported of it, and when it is refused.

logit(collapse) = intercept + standardised predictors + a model's and a question's intercept.
"""

from collections.abc import Iterator
from importlib.util import find_spec

import numpy as np

from rolecall.common.terminal import counted
from rolecall.studies.debate.fits.arrays import Array, Columns, percentile_interval, sigmoid, take
from rolecall.studies.debate.fits.design import Design, design_of
from rolecall.studies.debate.fits.estimates import Estimate, Progress, basis, estimates, skipped

SCOPE = "fit/mlm"
SEED = 20260424
N_PREDICTIVE_DRAWS = 2_000
MIN_OUTCOMES_PER_TERM = 10  # The usual rule of thumb for a logistic regression.


def fit(debates: Columns, progress: Progress) -> Iterator[Estimate]:
    rows = take(debates, debates["is_modelled"])
    n = len(rows["collapsed"])
    if rows["collapsed"].all():  # Also if there are none.
        yield from skipped(SCOPE, "It needs a model with two collapses and a debate that held.")
        return
    if not find_spec("numpyro"):
        yield from skipped(SCOPE, "It needs NumPyro, the extra `bayes`: pip install numpyro")
        return
    from rolecall.studies.debate.fits import sampler

    design = design_of(rows)
    posterior = sampler.sample(design, SEED, progress)
    yield from estimates(f"{SCOPE}/convergence", n, **vars(posterior.convergence))
    if fault := posterior.convergence.fault:
        yield Estimate(SCOPE, "refused", None, n, f"The sampler did not converge: {fault}.")
        return

    for name, reason in design.left_out.items():
        yield from skipped(f"{SCOPE}/{name}", reason)
    draws = posterior.draws
    named = dict(zip(design.names, draws["effects"].T, strict=False))  # The models' follow these.
    spreads = {
        name: draws[name] for name in ("sd_model", "sd_question") if name not in design.left_out
    }
    note = basis(rows)
    n_rarer = min(rows["collapsed"].sum(), (~rows["collapsed"]).sum())
    if n_rarer < MIN_OUTCOMES_PER_TERM * max(len(design.names) - 1, 1):
        note += " That is few, so the priors weigh on it."
    of_models = f"It rests on {counted(len(set(rows['actor_model'])), 'model')}, a point each."
    for name, values in (named | spreads).items():
        lo, hi = sampler.highest_density(values)
        caveat = of_models if name in ("alpha", "sd_model") else note
        yield from estimates(f"{SCOPE}/{name}", n, caveat, mean=values.mean(), hdi_lo=lo, hdi_hi=hi)
    total = sum(spread**2 for spread in spreads.values()) + np.pi**2 / 3
    for name, values in spreads.items():
        level, shares = name.removeprefix("sd_"), values**2 / total
        lo, hi = percentile_interval(shares)
        icc = {f"{level}_median": np.median(shares), f"{level}_lo": lo, f"{level}_hi": hi}
        yield from estimates(f"{SCOPE}/icc", n, note, **icc)
    yield from _predictive_check(design, draws, rows["collapsed"])


def _predictive_check(design: Design, draws: Columns, collapsed: Array) -> Iterator[Estimate]:
    """Redraws every outcome. The sampler summed the questions' intercepts out, so draw them too."""
    rng, counts = np.random.default_rng(SEED), []
    for draw in np.linspace(0, len(draws["effects"]) - 1, N_PREDICTIVE_DRAWS, dtype=int):
        logits = design.logits(draws["effects"][draw], draws["sd_question"][draw])
        joint = design.log_joint(logits, np.logaddexp(0, logits))
        weights = np.exp(joint - joint.max(axis=1, keepdims=True)).cumsum(axis=1)
        weights = weights[design.group_of_question]
        node = (weights < rng.random((len(weights), 1)) * weights[:, -1:]).sum(axis=1)
        chances = sigmoid(logits)[design.kind_of_row, node[design.question_of_row]]
        counts.append((rng.random(len(chances)) < chances).sum())
    n, observed = len(collapsed), collapsed.sum()
    rates, p = np.divide(counts, n), np.mean(np.array(counts) >= observed)
    lo, hi = percentile_interval(rates)
    yield from estimates(
        f"{SCOPE}/ppc", n, observed=observed / n, mean=rates.mean(), lo=lo, hi=hi, p=p
    )
