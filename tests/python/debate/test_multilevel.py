"""The multilevel model, on simulated debates whose effects are known."""

import signal

import numpy as np
import pytest
from scipy import integrate, special, stats

from rolecall.studies.debate.fits import multilevel, sampler
from rolecall.studies.debate.fits.design import design_of
from support.warehouses import quiet

EFFECTS = {"r1_majority_changed": 0.9, "r1_flips": 0.45, "r1_unanimous": -1.0, "alpha": 0.5}
INTERCEPT, SD_QUESTION = -2.5, 1.4


def simulated(n_models, n_questions):
    rng = np.random.default_rng(7)
    model, question = np.divmod(np.arange(n_models * n_questions), n_questions)
    changed, unanimous = rng.random((2, len(model))) < [[0.2], [0.6]]
    flips, alpha = rng.binomial(1, 0.2 + 0.3 * changed), 0.2 + 0.15 * model
    standard = [
        (values - values.mean()) / (values.std() or 1)
        for values in (changed, flips, unanimous, alpha)
    ]
    logits = INTERCEPT + np.dot([*EFFECTS.values()], standard)
    logits += (
        rng.normal(0, 0.3, n_models)[model] + rng.normal(0, SD_QUESTION, n_questions)[question]
    )
    return {
        "is_modelled": np.ones(len(model), bool),
        "collapsed": rng.random(len(model)) < special.expit(logits),
        "r1_majority_changed": changed,
        "r1_n_flipped": flips,
        "r1_agree_frac": np.where(unanimous, 1, 2 / 3),
        "alpha": alpha,
        "actor_model": model,
        "run_name": model,
        "last_round": np.full(len(model), 3),
        "problem_uid": question,
    }


def fit(rows):
    found = multilevel.fit(rows, quiet)
    return {(one.scope.removeprefix("fit/mlm").strip("/"), one.metric): one.value for one in found}


def test_known_effects_are_recovered(monkeypatch):
    monkeypatch.setattr(multilevel, "N_PREDICTIVE_DRAWS", 300)
    values = fit(simulated(4, 400))
    for name, truth in (EFFECTS | {"intercept": INTERCEPT, "sd_question": SD_QUESTION}).items():
        assert values[name, "hdi_lo"] < truth < values[name, "hdi_hi"], name
    for name in ("r1_majority_changed", "r1_flips", "r1_unanimous"):
        assert values[name, "hdi_hi"] - values[name, "hdi_lo"] < 0.5
    assert values["convergence", "max_r_hat"] <= 1.01
    assert values["convergence", "min_effective_draws"] >= 400
    assert 0.3 < values["ppc", "p"] < 0.7


@pytest.mark.parametrize(
    "diagnostics", [(1.05, 900, 0), (np.nan, 900, 0), (1.0, 90, 0), (1.0, 900, 40)]
)
def test_a_bad_fit_gives_its_diagnostics_and_no_estimate(monkeypatch, diagnostics):
    bad = sampler.Posterior({}, sampler.Convergence(2000, *diagnostics))
    monkeypatch.setattr(sampler, "sample", lambda *_: bad)
    values = fit(simulated(2, 50))
    assert {name for name, _ in values} == {"", "convergence"}
    assert values["", "refused"] is None


def test_an_estimate_says_how_little_it_rests_on(monkeypatch):
    rows = simulated(2, 50)
    rng, width = np.random.default_rng(0), design_of(rows).x.shape[1]
    draws = {"effects": rng.normal(size=(20, width)), "sd_model": rng.random(20)}
    draws["sd_question"] = rng.random(20)
    posterior = sampler.Posterior(draws, sampler.Convergence(2000, 1.0, 900, 0))
    monkeypatch.setattr(sampler, "sample", lambda *_: posterior)
    monkeypatch.setattr(multilevel, "N_PREDICTIVE_DRAWS", 10)
    notes = {one.scope: one.note for one in multilevel.fit(rows, quiet)}
    assert f"{rows['collapsed'].sum()} collapses in 100 debates" in notes["fit/mlm/r1_flips"]
    assert "priors" in notes["fit/mlm/r1_flips"]
    assert "2 models" in notes["fit/mlm/alpha"]


def test_ctrl_c_waits_for_a_compilation_to_end():
    ended = []

    def pressed_while_compiling():
        signal.raise_signal(signal.SIGINT)
        ended.append(True)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            sampler._jit(pressed_while_compiling)()
    finally:
        signal.signal(signal.SIGINT, handler)
    assert ended


@pytest.mark.parametrize("n_models", [2, 40])
def test_the_grid_sums_a_questions_intercept_out(n_models):
    rows = simulated(n_models, 6)
    design = design_of(rows)
    effects = np.linspace(-1, 1, design.x.shape[1])
    logits = design.logits(effects, 2.5)
    joint = special.logsumexp(design.log_joint(logits, np.logaddexp(0, logits)), axis=1)
    ours = (
        np.exp(joint[design.group_of_question[0]]) * np.diff(design.nodes)[0] / np.sqrt(2 * np.pi)
    )

    first = rows["problem_uid"] == 0
    fixed, sign = (design.x @ effects)[design.kind_of_row[first]], 2 * rows["collapsed"][first] - 1
    z = np.linspace(-9, 9, 20_001)
    density = special.expit(sign * (fixed + 2.5 * z[:, None])).prod(axis=1) * stats.norm.pdf(z)
    assert ours == pytest.approx(integrate.simpson(density, x=z), rel=1e-4, abs=0)


def test_what_one_model_cannot_tell_is_left_out():
    assert set(design_of(simulated(1, 50)).left_out) == {"alpha", "sd_model", "sd_question"}
