"""The warehouse against an independent implementation, and against the real outcomes."""

import csv
import shutil
import subprocess
import sys
from decimal import Decimal

import pytest

from support.places import SAMPLE, shared

REAL_CELL_METRICS = {
    *("n", "n_judged", "n_graded", "n_hard_failure", "n_first_pass_wrong", "n_recovered"),
    *("n_resubmitted", "first_pass_accuracy", "final_accuracy", "recovery_rate", "attrition_rate"),
    *("exhaustion_rate", "mean_verdicts", "wrong_mean_cycles", "wrong_mean_verdicts"),
    *("second_verdict_pass_rate", "f18_mismatch_rate"),
}
ADJUDICATION_METRICS = ("no_division", "judge_stability", "collapse_label")
SCOPE = ("collection", "benchmark_id", "actor_model", "arm", "vs_collection", "vs_arm")


def run_kit(script, *arguments):
    command = [sys.executable, shared("conformance", script), *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize(("seed", "with_gold"), [(1, True), (2, False)])
def test_a_stand_in_has_no_differences(build, tmp_path, seed, with_gold):
    run_kit("standin.py", tmp_path, "--seed", seed, "--no-parquet")
    if not with_gold:
        shutil.rmtree(tmp_path / "gold")
    warehouse = build(tmp_path)
    assert run_kit("check.py", tmp_path, warehouse.path).endswith(" 0 differences\n")
    assert warehouse.failed_tests == set()


def test_the_sample_has_no_differences(build, tmp_path):
    for folder in ("raw", "controls", "adjudication", "gold"):
        shutil.copytree(SAMPLE / folder, tmp_path / folder)
    assert run_kit("check.py", tmp_path, build(tmp_path).path).endswith(" 0 differences\n")


@pytest.fixture(scope="module")
def real(build):
    return build(shared("roles", "real"))


def is_in_the_real_outcomes(row):
    if row["metric"].startswith(ADJUDICATION_METRICS):
        return True
    if row["collection"] != "frozen" or not row["actor_model"].startswith("Llama"):
        return False
    return row["vs_collection"] == "frozen" or (
        not row["vs_collection"] and row["metric"] in REAL_CELL_METRICS
    )


def test_the_real_outcomes_give_the_published_figures(real):
    with shared("roles", "published.csv").open() as lines:
        published = list(filter(is_in_the_real_outcomes, csv.DictReader(lines)))
    figures, differences = real.figures(), []
    for row in published:
        computed = figures[*(row[part] or None for part in SCOPE), None, row["metric"]]
        half_a_digit = 10.0 ** Decimal(row["value"]).as_tuple().exponent / 2
        allowed = max(half_a_digit, float(row["tolerance"] or 0)) * (1 + 1e-9)
        if computed is None or abs(computed - float(row["value"])) > allowed:
            differences.append((row, computed))
    assert len(published) > 90
    assert differences == []
    assert real.failed_tests == set()


def test_measures_that_need_messages_or_gold_are_null_on_the_real_outcomes(real):
    needing = """('collapse_rate', 'frozen_rate', 'never_declines_rate', 'n_never_approved',
        'n_messages', 'n_rejections', 'mean_rejections', 'n_boundary_rejections', 'token_overlap',
        'slow_message_rate', 'n_f18_under_credited', 'f18_control_violations')"""
    query = f"select count(distinct metric), count(value) from figures where metric in {needing}"
    assert real.one(query) == (12, 0)
