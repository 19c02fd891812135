"""How well a debate's rounds foretell its collapse, by five-fold cross-validation."""

import random
from collections.abc import Iterator

import numpy as np

from rolecall.studies.debate.fits.arrays import (
    Array,
    Columns,
    codes,
    percentile_interval,
    sigmoid,
    split,
)
from rolecall.studies.debate.fits.estimates import Estimate, Progress, basis, estimates, skipped

N_FOLDS = 5
N_DRAWS = 1_000
_BASELINE = ("initial_right", "init_unanimous", "init_agree_frac")
_ROUND_1 = (*_BASELINE, "r1_majority_changed", "r1_n_flipped", "r1_agree_frac")
_LATER = ("r2_majority_changed", "r2_agree_frac", "r3_majority_changed", "r3_agree_frac")
FEATURES = {"baseline": _BASELINE, "round_1": _ROUND_1, "all_rounds": (*_ROUND_1, *_LATER)}
_TOO_FEW = "It needs more collapses: no fold has both outcomes in training and in test."


def by_run(debates: Columns, progress: Progress) -> Iterator[Estimate]:
    runs = list(split(debates, "run_name"))
    for done, (run, rows) in enumerate(runs):
        progress(done, len(runs))
        # A run that is itself called "pooled" must not take the name of all runs together.
        name = "debate_traces_pooled" if run == "pooled" else run
        yield from _fold_means(f"fit/fold_mean_auc/{name}", rows, _out_of_fold(rows))


def pooled(debates: Columns, progress: Progress) -> Iterator[Estimate]:
    collapsed, scores = debates["collapsed"], _out_of_fold(debates)
    if not _usable_folds(collapsed):
        yield from skipped("fit/pooled_auc", _TOO_FEW)
        return
    yield from _fold_means("fit/fold_mean_auc/pooled", debates, scores)
    ranks = {name: codes(score) for name, score in scores.items()}
    n, note = len(collapsed), basis(debates)
    aucs = {name: _auc(rank, collapsed, np.ones(n)) for name, rank in ranks.items()}
    yield from estimates("fit/pooled_auc", n, note, **aucs)

    question, model = codes(debates["problem_uid"]), codes(debates["actor_model"])
    units = {"debates": [np.arange(n)], "questions": [question]}
    if model.any():  # One model cannot be resampled.
        units |= {"models": [model], "both": [question, model]}
    for place, (unit, clusters) in enumerate(units.items()):
        progress(place, len(units))
        rng = np.random.default_rng(20260424 + 101 * place)
        draws = []
        for _ in range(N_DRAWS):
            weights = np.prod([_times_drawn(cluster, rng) for cluster in clusters], axis=0)
            if weights[collapsed].any() and weights[~collapsed].any():
                draws.append([_auc(rank, collapsed, weights) for rank in ranks.values()])
        gains = zip(list(FEATURES)[1:], np.diff([*aucs.values()]), np.diff(draws).T, strict=True)
        for name, gain, drawn in gains:
            lo, hi = percentile_interval(drawn)
            yield from estimates(f"fit/auc_gain/{name}/{unit}", n, note, gain=gain, lo=lo, hi=hi)


def _times_drawn(cluster: Array, rng: np.random.Generator) -> Array:
    """How often each row comes in a resample of the clusters."""
    n = cluster.max() + 1
    return np.asarray(np.bincount(rng.integers(n, size=n), minlength=n)[cluster])


def _folds(n: int) -> Array:
    rows = list(range(n))
    random.Random(42).shuffle(rows)
    return np.argsort(rows) % N_FOLDS


def _has_both(outcomes: Array) -> bool:
    return bool(outcomes.any() and not outcomes.all())


def _usable_folds(collapsed: Array) -> list[Array]:
    folds = _folds(len(collapsed))
    tests = (folds == fold for fold in range(N_FOLDS))
    return [test for test in tests if _has_both(collapsed[test]) and _has_both(collapsed[~test])]


def _fold_means(scope: str, debates: Columns, scores: Columns) -> Iterator[Estimate]:
    collapsed = debates["collapsed"]
    if not (tests := _usable_folds(collapsed)):
        return skipped(scope, _TOO_FEW)
    means = {
        name: np.mean(
            [_auc(codes(score[test]), collapsed[test], np.ones(test.sum())) for test in tests]
        )
        for name, score in scores.items()
    }
    note = f"{basis(debates)} {len(tests)} of {N_FOLDS} folds have both outcomes."
    return estimates(scope, len(collapsed), note, **means)


def _out_of_fold(debates: Columns) -> Columns:
    """Each debate's chance of collapse by each set of features, as the other folds predict it."""
    collapsed = debates["collapsed"]
    folds, scores = _folds(len(collapsed)), {}
    for name, features in FEATURES.items():
        # Equal rows are fitted and scored as one, which is quick and keeps their ties exact.
        rows = np.column_stack([debates[feature] for feature in features]).astype(float)
        kinds, kind = np.unique(rows, axis=0), codes(rows)
        scores[name] = np.full(len(collapsed), 0.5)
        for test in (folds == fold for fold in range(N_FOLDS)):
            if _has_both(collapsed[~test]):
                n = np.bincount(kind[~test], minlength=len(kinds))
                k = np.bincount(kind[~test], collapsed[~test], len(kinds))
                scores[name][test] = _descend(kinds, k, n)[kind[test]]
    return scores


def _descend(x: Array, k: Array, n: Array) -> Array:
    """The study's logistic fit. It stops short of convergence, so no other solver agrees."""
    weights, intercept = np.zeros(x.shape[1]), 0.0
    for _ in range(300):
        errors = (n * sigmoid(x @ weights + intercept) - k) / n.sum()
        weights -= 0.1 * (errors @ x + 0.001 * weights)
        intercept -= 0.1 * errors.sum()
    # A sum in one order for every row, so that a feature of no weight breaks no tie.
    return sigmoid((x * weights).sum(axis=1) + intercept)


def _auc(ranks: Array, collapsed: Array, weights: Array) -> float:
    """The chance that a collapse outranks another debate. A tie counts as a half."""
    hits, misses = (np.bincount(ranks, weights * side) for side in (collapsed, ~collapsed))
    return float(hits @ (misses.cumsum() - misses / 2) / (hits.sum() * misses.sum()))
