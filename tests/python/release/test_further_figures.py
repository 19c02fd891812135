"""`roles_figures`: from the authors' published counts, and from an invented release."""

import csv
import json
import random
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from scipy import stats

from support.places import REPO, shared
from support.roles_records import run, write_lines

ONLY = ["published_check"]


def figures(warehouse, provenance, where="true"):
    query = f"select metric, value from roles_figures where provenance = ? and {where}"
    return dict(warehouse.rows(query, provenance))


def test_what_the_published_counts_give_agrees_and_is_no_match(sample):
    query = """select metric, published_text, computed, status from published_check
        where study = 'roles' and provenance = 'seeded'"""
    rows = sample.rows(query)
    assert len(rows) == 27
    for metric, printed, computed, status in rows:
        assert status == "not_comparable"
        rounding = 0.5 * 10.0 ** Decimal(printed).as_tuple().exponent
        if metric == "power_bootstrap":  # The authors' 0.36 is not what their rule gives.
            printed, rounding = 0.330, 0.0005
        elif metric == "difficulty_p":  # Theirs is exact, and ours is Kolmogorov's limit.
            rounding = 0.01
        assert computed == pytest.approx(float(printed), abs=rounding), metric
    ours = figures(sample, "seeded", "actor_model is distinct from 'gemma-4-31B-it'")
    expected = {"two_sided": 0.274, "one_sided": 0.403, "normal": 0.348, "wald": 0.361}
    assert {name: round(ours[f"power_{name}"], 3) for name in expected} == expected
    assert round(ours["difficulty_gap_to_rest"], 4) == 0.0407
    # An independent 200,000 random draws gave 2.7%, with a standard error of 0.04 points.
    assert ours["difficulty_p_exact"] == pytest.approx(0.027, abs=0.0005 + 2 * 0.0004)
    assert "too large" in sample.one(
        "select caveat from roles_figures where metric = 'difficulty_p'"
    )


def test_the_real_tie_moves_the_rate_to_the_published_one(build):
    real = build(shared("roles", "real"), only=ONLY)
    query = "select computed from published_check where metric = 'no_division_rate_if_ties_flip'"
    assert real.one(query) == pytest.approx(55 / 56)


def test_the_recorded_draw_is_pythons():
    with (REPO / "seeds/studies/roles/roles_drawn_positions.csv").open() as lines:
        assert [int(row["position"]) - 1 for row in csv.DictReader(lines)] == DRAWN


def _draw():
    places = list(range(4181))
    random.Random(20270101).shuffle(places)
    return sorted(places[:1600])


DRAWN = _draw()
RNG = np.random.default_rng(3)
DIFFICULTY, SUBSET = RNG.integers(2, 19, 4181) / 2, RNG.geometric(0.3, 4181)
GRADES = RNG.integers(0, 2, (2, 2, 50))  # By actor, arm and problem.


@pytest.fixture(scope="module")
def invented(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    ids = [f"p{number:04}" for number in range(4181)]
    omnimath = {"benchmark_id": "omnimath2", "evaluator_model": "sim/sim-two"}
    runs = [
        run(ids[place], (int(grade),), arm=arm, actor_model=f"sim/sim-{actor}", **omnimath)
        for actor, arms in zip(("one", "two"), GRADES, strict=True)
        for arm, grades in zip("AC", arms, strict=True)
        for place, grade in zip(DRAWN, grades, strict=False)
    ]
    # One actor ran more of A, and one problem that ran was not drawn.
    rest = [*DRAWN[50:-1], min(set(range(4181)) - set(DRAWN))]
    runs += [run(ids[place], actor_model="sim/sim-one", **omnimath) for place in rest]
    messages = [
        {"role": "planner", "text": "x" * n, "latency_s": 2, "used_reasoning_fallback": n == 10}
        for n in (10, 99, 100)
    ]
    history = [{"candidate": "\frac", "correctness": 0}, {"candidate": "$\frac$", "correctness": 1}]
    runs += [
        run("s0", arm="B", benchmark_id="scibench", messages=messages, evaluator_history=history)
    ]
    write_lines(folder / "raw/runs.jsonl", runs)

    problems = [
        {"problem_uid": uid, "benchmark_id": "omnimath2", "answer": "?", "problem_text": "t"}
        | {"difficulty_score": score, "subset": f"s{subset}"}
        for uid, score, subset in zip(ids, DIFFICULTY, SUBSET, strict=True)
    ]
    (folder / "gold").mkdir()
    pq.write_table(pa.Table.from_pylist(problems[::-1]), folder / "gold/omnimath.parquet")
    science = [
        {"problem_uid": f"s{number}", "benchmark_id": "scibench", "answer": "?"}
        | {"available_slices_json": json.dumps(slices), "collision_status": status}
        for number, (slices, status) in enumerate(
            [
                (["text_only"], "none"),
                (["text_only"], "conflicting_source_id_disambiguated"),
                (["not_text_only"], "none"),
            ]
        )
    ]
    write_lines(folder / "gold/scibench.jsonl", science)
    write_lines(folder / "config/prompts.json", [{"A": "é", "B": "same", "OLD": "x", "_N": "a"}])
    write_lines(folder / "config/prompts_scibench.json", [{"A": "e", "B": "same", "_N": {}}])
    write_lines(folder / "config/run_config.json", [{"seed": 1}])
    warehouse = build(folder, only=ONLY)
    warehouse.selected = np.isin(np.arange(4181), [*DRAWN[:50], *rest])
    return warehouse


def test_the_detectable_difference_pairs_the_actors(invented):
    d = np.diff(np.diff(GRADES, axis=1), axis=0).ravel()
    reach = stats.norm.ppf([0.975, 0.8]).sum() * d.std(ddof=1)
    assert figures(invented, "rebuilt", "subject = 'sim-two less sim-one'") == pytest.approx(
        {
            "n_paired": 50,
            "paired_difference": d.mean(),
            "detectable_difference": reach / 50**0.5,
            "n_for_3_points": round((reach / 0.03) ** 2),
        }
    )


def test_the_sampling_audit_agrees_with_scipy(invented):
    ours, ran = figures(invented, "rebuilt", "benchmark_id = 'omnimath2'"), invented.selected
    gap = stats.ks_2samp(DIFFICULTY[ran], DIFFICULTY[~ran]).statistic
    table = stats.contingency.crosstab(SUBSET, ran).count
    test = stats.chi2_contingency(table[table.sum(axis=1) >= 5], correction=False)
    expected = {
        "selected_sd": DIFFICULTY[ran].std(),
        "difficulty_gap_to_rest": gap,
        "difficulty_p_to_rest": stats.kstwobign.sf(gap * (1600 * 2581 / 4181) ** 0.5),
        "source_chi_square": test.statistic,
        "source_df": test.dof,
        "source_p": test.pvalue,
        "n_redrawn_that_ran": 1599,
    }
    assert {name: ours[name] for name in expected} == pytest.approx(expected)


def test_the_exact_p_is_the_share_of_random_samples_as_far_from_the_pool(invented):
    scores, sizes = np.unique(DIFFICULTY, return_counts=True)
    real = [invented.selected[score == DIFFICULTY].sum() for score in scores]
    drawn = np.random.default_rng(0).multivariate_hypergeometric(sizes, 1600, 200_000)
    gaps = np.abs(np.cumsum([real, *drawn], axis=1) * 4181 - sizes.cumsum() * 1600).max(axis=1)
    share = np.mean(gaps[1:] >= gaps[0])
    error = (share * (1 - share) / len(drawn)) ** 0.5
    assert figures(invented, "rebuilt")["difficulty_p_exact"] == pytest.approx(share, abs=4 * error)


def test_the_small_counts(invented):
    ours = figures(invented, "rebuilt", "benchmark_id = 'scibench'")
    expected = {
        "n_listed": 3,
        "n_text_only": 2,
        "n_text_only_that_ran": 1,
        "n_collisions": 1,
        "n_collisions_not_text_only": 0,
        "n_short_messages": 2,
        "n_short_with_fallback": 1,
        "median_chars_per_sec": 49.5,
        "n_candidates_with_control": 2,
        "superseded_noise_discordant": 1,
    }
    assert {name: ours[name] for name in expected} == expected
    query = "select actor_model, value from roles_figures where metric = 'is_self_graded'"
    assert invented.rows(query) == [("sim-one", 0), ("sim-two", 1)]


def test_prompts_are_compared_by_name(invented):
    query = (
        "select prompt_name, omnimath_chars, scibench_sha256_12, is_identical from roles_prompts"
    )
    assert invented.rows(query) == [("A", 1, "3f79bb7b435b", False), ("B", 4, "0967115f2813", True)]
    assert invented.rows("from source_files where status = 'unrecognised'") == []


def test_the_authors_files_would_be_compared_in_place_of_their_counts(build, tmp_path):
    """No file has the authors' hashes, so the ledger is told that these are theirs."""
    pairs = [(1, 0)] * 17 + [(0, 1)] * 9 + [(1, 1)] * 4 + [(0, 0)] * 66
    cell = {"benchmark_id": "scibench", "actor_model": "openai/gpt-oss-120b"}
    runs = [
        run(f"p{number}", (0, grade), arm=arm, **cell)
        for number, grades in enumerate(pairs)
        for arm, grade in zip("AB", grades, strict=True)
    ]
    write_lines(tmp_path / "raw/runs.jsonl", runs)
    edits = {"int_roles_published": lambda sql: sql.replace("sources.file_reason", "null::text")}
    warehouse = build(tmp_path, only=ONLY, edits=edits)
    query = """select metric, provenance, status from published_check
        where metric in ('power_normal', 'power_bootstrap', 'n_listed', 'n_pool') order by all"""
    assert warehouse.rows(query) == [
        ("n_listed", "rebuilt", "not_comparable"),
        ("n_pool", "seeded", "not_comparable"),
        ("power_bootstrap", "rebuilt", "not_comparable"),
        ("power_normal", "rebuilt", "match"),
    ]


def test_files_that_are_not_the_authors_confirm_nothing(invented):
    assert invented.rows("select distinct status from published_check") == [("not_comparable",)]
