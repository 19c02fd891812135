"""Samples the multilevel model with NumPyro's NUTS, and says whether the chains converged."""

import signal
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
from jax.scipy.linalg import solve_triangular
from numpyro.diagnostics import effective_sample_size, hpdi, split_gelman_rubin
from numpyro.infer.hmc import hmc

from rolecall.studies.debate.fits.arrays import Array, Columns
from rolecall.studies.debate.fits.design import Design
from rolecall.studies.debate.fits.estimates import Progress

N_CHAINS = 4
N_WARMUP = 400
N_DRAWS = 500  # For each chain and round. Rounds are added until the chains converge.
MAX_ROUNDS = 4
MAX_R_HAT = 1.01
MIN_EFFECTIVE_DRAWS = 400
MAX_DIVERGENT_SHARE = 0.005

# The study's priors: normal for the intercept and slopes, half-normal for the two SDs.
INTERCEPT_SCALE, SLOPE_SCALE, SD_SCALE = 2, 1, 2


@dataclass(frozen=True)
class Convergence:
    n_draws: int
    max_r_hat: float
    min_effective_draws: float
    n_divergent: int

    @property
    def fault(self) -> str | None:
        if not self.max_r_hat <= MAX_R_HAT:
            return f"R-hat is {self.max_r_hat:.3f}, over {MAX_R_HAT}"
        if not self.min_effective_draws >= MIN_EFFECTIVE_DRAWS:
            return f"{self.min_effective_draws:.0f} effective draws, under {MIN_EFFECTIVE_DRAWS}"
        if self.n_divergent > MAX_DIVERGENT_SHARE * self.n_draws:
            return f"{self.n_divergent:,} of {self.n_draws:,} draws diverged"
        return None


@dataclass(frozen=True)
class Posterior:
    draws: Columns  # `effects`, by the columns of the design; `sd_model`; and `sd_question`.
    convergence: Convergence


def sample(design: Design, seed: int, progress: Progress) -> Posterior:
    numpyro.enable_x64()
    total = N_CHAINS * (N_WARMUP + N_DRAWS)
    progress(0, total)
    model = _model(design)
    start, step = hmc(lambda point: model(point)[0], algo="NUTS")

    def keys() -> Any:
        return list(jax.random.split(jax.random.PRNGKey(seed), N_CHAINS))

    def first_state(key: Any) -> Any:
        place, chain = jax.random.split(key)
        point = jax.random.uniform(place, (design.x.shape[1] + 2,), minval=-1, maxval=1)
        return start(point, N_WARMUP, dense_mass=True, target_accept_prob=0.9, rng_key=chain)

    states = list(map(_jit(first_state), _jit(keys)()))
    step, unknowns = _jit(step), _jit(jax.vmap(lambda point: model(point)[1]))
    points: list[list[Array]] = [[] for _ in states]
    n_divergent = 0
    for n_rounds in range(1, MAX_ROUNDS + 1):
        length = N_WARMUP + n_rounds * N_DRAWS
        for chain, visited in enumerate(points):
            while len(visited) < length:
                states[chain] = state = step(states[chain])
                visited.append(np.asarray(state.z))
                n_divergent += len(visited) > N_WARMUP and bool(state.diverging)
                progress(sum(map(len, points)), N_CHAINS * length)
        kept = np.concatenate([visited[N_WARMUP:] for visited in points])
        draws = {name: np.asarray(values) for name, values in unknowns(kept).items()}
        by_chain = np.column_stack([*draws.values()]).reshape(N_CHAINS, length - N_WARMUP, -1)
        convergence = Convergence(
            len(kept),
            split_gelman_rubin(by_chain).max(),
            effective_sample_size(by_chain).min(),
            n_divergent,
        )
        if not convergence.fault:
            break
    return Posterior(draws, convergence)


def highest_density(draws: Array) -> Array:
    return np.asarray(hpdi(draws, 0.95))


def _jit(function: Callable[..., Any]) -> Callable[..., Any]:
    """`jax.jit`, with Ctrl-C put off until the call ends.

    An interrupted compilation goes on in another thread, and crashes Python as that exits.
    """
    compiled = jax.jit(function)

    def call(*arguments: Any) -> Any:
        pressed = []
        handler = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
        try:
            return jax.block_until_ready(compiled(*arguments))
        finally:
            signal.signal(signal.SIGINT, handler)
            if pressed:
                signal.raise_signal(signal.SIGINT)

    return call


def _model(design: Design) -> Callable[[Any], tuple[Any, Columns]]:
    """From a point of the sampler's space: the negative log posterior, and the unknowns there.

    With few models, their intercepts make a funnel whether they are centred or not. So the sampler
    moves in coordinates that would be standard normal if the likelihood were a weighted regression
    on the observed logits. That changes its speed only: the Jacobian keeps the posterior exact.
    """
    n_questions = np.bincount(design.group_of_question)
    n, k = n_questions @ design.n, n_questions @ design.k
    weights = (k + 0.5) * (n - k + 0.5) / (n + 1)
    precision = design.x.T * weights @ design.x
    pull = design.x.T * weights @ np.log((k + 0.5) / (n - k + 0.5))
    n_slopes, n_models = len(design.names) - 1, design.x.shape[1] - len(design.names)
    fixed_scales = np.array([INTERCEPT_SCALE] + [SLOPE_SCALE] * n_slopes, dtype=float)

    def model(point: Any) -> tuple[Any, Columns]:
        sds, standard = jax.nn.softplus(point[:2]), point[2:]
        scales = jnp.concatenate([fixed_scales, jnp.full(n_models, sds[0])])
        # The spread of questions flattens the observed logits by about this factor.
        flattened = scales / jnp.sqrt(1 + 0.346 * sds[1] ** 2 * (len(design.nodes) > 1))
        root = jnp.linalg.cholesky(
            jnp.outer(flattened, flattened) * precision + jnp.eye(len(scales))
        )
        centre = solve_triangular(root, flattened * pull, lower=True)
        unscaled = solve_triangular(root.T, centre + standard, lower=False)

        logits = design.logits(scales * unscaled, sds[1])
        joint = design.log_joint(logits, jax.nn.softplus(logits))
        likelihood = n_questions @ jax.nn.logsumexp(joint, axis=1)
        prior = -(unscaled @ unscaled + sds @ sds / SD_SCALE**2) / 2
        jacobian = jax.nn.log_sigmoid(point[:2]).sum() - jnp.log(jnp.diag(root)).sum()
        unknowns = {"effects": scales * unscaled, "sd_model": sds[0], "sd_question": sds[1]}
        return -(likelihood + prior + jacobian), unknowns

    return model
