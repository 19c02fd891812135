"""The Roles study's published statistics, from its published counts."""

import csv
from collections import defaultdict
from decimal import Decimal
from pathlib import Path

import pytest

PUBLISHED = Path(__file__).parents[4] / "shared/roles/published.csv"
SCOPE = ("collection", "benchmark_id", "actor_model", "arm", "vs_collection", "vs_arm")
STATISTICS = {
    "p": "mcnemar_p(x_only, y_only)",
    "delta": "(y_only - x_only) / n",
    "ci_low": "paired_bootstrap_quantile(n, x_only, y_only, 0.025)",
    "ci_high": "paired_bootstrap_quantile(n, x_only, y_only, 0.975)",
    "power": "mcnemar_power(n, x_only, y_only)",
}
COUNTS = ("n", "x_only", "y_only")

pytestmark = pytest.mark.skipif(
    not PUBLISHED.exists(), reason="the study's figures are not in ../shared/roles/published.csv"
)


def published_contrasts():
    """For each contrast and outcome that has its three counts: the rows of its figures, by name."""
    contrasts = defaultdict(dict)
    with PUBLISHED.open(newline="") as file:
        for row in csv.DictReader(file):
            for name in (*COUNTS, *STATISTICS):
                if row["vs_arm"] and row["metric"].endswith(f"_{name}"):
                    outcome = row["metric"].removesuffix(name)
                    contrasts[*(row[part] for part in SCOPE), outcome][name] = row
    return [figures for figures in contrasts.values() if figures.keys() >= set(COUNTS)]


def allowance(row):
    """The row's tolerance, or half a unit of its last digit with room for a tie's rounding."""
    half_unit = 10.0 ** Decimal(row["value"]).as_tuple().exponent / 2
    return max(float(row["tolerance"] or 0), half_unit * (1 + 1e-9))


@pytest.mark.parametrize("name", STATISTICS)
def test_published_statistics_follow_from_the_published_counts(database, call, name):
    contrasts = [figures for figures in published_contrasts() if name in figures]
    assert contrasts
    database.execute(f"create temp macro statistic(n, x_only, y_only) as {STATISTICS[name]}")
    found = call("statistic", [[int(f[count]["value"]) for count in COUNTS] for f in contrasts])
    differing = [
        (figures[name], value)
        for figures, value in zip(contrasts, found, strict=True)
        if not abs(value - float(figures[name]["value"])) <= allowance(figures[name])
    ]
    assert differing == []


def test_the_differences_in_differences_are_within_a_step_of_the_published_ones(call):
    """The study prints no counts for C against A, but only these fit its n, delta and p."""
    gemma, gpt_oss, llama = (1600, 105, 69), (1600, 95, 87), (400, 25, 32)
    assert call("mcnemar_p", [gemma[1:], gpt_oss[1:], llama[1:]]) == pytest.approx(
        [0.0078, 0.6040, 0.4270], abs=5e-5
    )
    for first, second, interval in [
        (gemma, gpt_oss, [-0.0050, 0.0412]),
        (gemma, llama, [0.0000, 0.0794]),
        (gpt_oss, llama, [-0.0188, 0.0631]),
    ]:
        rows = [(*first, *second, level) for level in (0.025, 0.975)]
        # As for its other sampled intervals: one pair in n, and the rounding of the last digit.
        tolerance = 1 / min(first[0], second[0]) + 5e-5
        assert call("difference_bootstrap_quantile", rows) == pytest.approx(interval, abs=tolerance)
