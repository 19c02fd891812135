"""The statistics against SciPy, and against the study's published values."""

import json
from decimal import Decimal
from itertools import permutations

import numpy as np
import pytest
from scipy import stats

from support.debate_records import early, probed, write_files
from support.places import SAMPLE


def test_jeffreys_limits_are_the_beta_quantiles(sample):
    query = """select k, n, jeffreys_low(k, n), jeffreys_high(k, n)
        from unnest([1, 2, 7, 56, 1000, 220000]) as sizes (n),
            unnest([0, 1, n // 3, n - 1, n]) as counts (k)"""
    for k, n, *limits in sample.rows(query):
        expected = stats.beta.ppf([0.025, 0.975], k + 0.5, n - k + 0.5)
        assert limits == pytest.approx(expected, abs=1e-8), (k, n)
    assert sample.one("select jeffreys_low(0, 0), jeffreys_high(3, 2)") == (None, None)


def test_correlation_p_is_students(sample):
    query = """select rho, df, correlation_p(rho, df)
        from unnest([0, -0.3, 0.86, 0.999]::double[]) as a (rho),
            unnest([1, 2, 12, 80]) as b (df)"""
    for rho, df, p in sample.rows(query):
        expected = 2 * stats.t.sf(abs(rho) * (df / (1 - rho**2)) ** 0.5, df)
        assert p == pytest.approx(expected, rel=1e-7, abs=0)
    assert sample.one("select correlation_p(1, 5), correlation_p(0.5, 0)") == (0, None)


def test_the_headline(sample):
    query = """select provenance, round(rho, 3), n_one_sided, n_two_sided, n_permutations
        from debate_rank_tests
        where cohort = 'published' and summary = 'mean' and predictor = 'alpha'
            and left_out is null"""
    assert sample.one(query) == ("seeded", 0.893, 31, 62, 5040)


def test_every_figure_recomputed_from_published_inputs_agrees_and_none_counts_as_a_match(sample):
    query = """select scope, published_text, computed, status, provenance from published_check
        where study = 'debate'"""
    rows = sample.rows(query)
    assert {row[3:] for row in rows} == {("not_comparable", "seeded")}
    recomputed = [row[:3] for row in rows if row[2] is not None]
    assert len(recomputed) == 410
    for scope, printed, computed in recomputed:
        rounding = 0.5 * 10.0 ** Decimal(printed).as_tuple().exponent
        assert computed == pytest.approx(float(printed), abs=rounding, rel=1e-9), scope


def test_the_exact_test_counts_every_order_with_ties_and_a_negative_rho(build, tmp_path):
    flips, collapses = [1, 2, 2, 5, 7, 8], [4, 4, 1, 2, 0, 1]
    files = {}
    for name, n_flips, n_collapses in zip("uvwxyz", flips, collapses, strict=True):
        files[f"sa_causal_vllm_sim-{name}"] = [probed(9, "B", ("A" * n_flips).ljust(8, "B"))]
        files[f"debate_traces_vllm_sim-{name}"] = [
            early(n, "BBB AAA" if n < n_collapses else "BBB BBB", f"sim-{name}") for n in range(5)
        ]
    # A smaller run of one of the models must not be pooled with its larger one.
    files["debate_traces_vllm_sim-z_n1"] = [early(0, "BBB AAA", "sim-z")]
    warehouse = build(write_files(tmp_path, files), only=["debate_rank_tests"])

    rho = stats.spearmanr(flips, collapses).statistic
    rhos = np.corrcoef(stats.rankdata(flips), list(permutations(stats.rankdata(collapses))))[0, 1:]
    query = """select provenance, rho, n_one_sided, n_two_sided from debate_rank_tests
        where cohort = 'own/mmlu_pro' and summary = 'mean' and predictor = 'alpha'
            and left_out is null"""
    tails = (rhos <= rho + 1e-12).sum(), (abs(rhos) >= abs(rho) - 1e-12).sum()
    assert warehouse.one(query) == ("rebuilt", pytest.approx(rho), *tails)


def test_a_questions_alpha_is_ranked_against_its_collapse(sample):
    lines = (SAMPLE / "debate/cross_benchmark_sim-wren-4b_gpqa.jsonl").read_text().splitlines()
    pairs = [
        (
            np.mean(
                [agent["n_revised"] / 8 for agent in row["alpha"]["agents"] if agent["n_probes"]]
            ),
            not row["standard_debate"]["final_correct"],
        )
        for row in map(json.loads, lines)
        if row["standard_debate"]["initial_correct"]
    ]
    alphas, collapsed = np.transpose(pairs)
    rho, p = stats.spearmanr(alphas.round(10), collapsed)
    ours = dict(sample.rows("select metric, value from debate_fits where scope like 'questions/%'"))
    assert ours == pytest.approx({"n": len(pairs), "rho": rho, "p_two_sided": p})
