"""Each check fires on the defect that the simulator plants for it, and is quiet without it."""

import shutil

import pytest

from tools.simulate.roles import Defect, write_roles_release

SCOPE = "collection, benchmark_id, actor_model, arm, vs_collection, vs_arm, vs_actor_model"
ROLES = "collection in ('frozen', 'run1', 'run2')"
OURS = f"({ROLES} or benchmark_id in ('omnimath2', 'scibench'))"
HERON, LARK = "sim-heron-30b", "sim-lark-120b"
CHECKS_FIRING_ON_THE_SAMPLE = {
    "scoring_flips_sign",
    "feedback_not_delivered",
    "one_sided_attrition",
    "rerun_drift",
    "judge_not_blind",
    "uninstrumented_text",
    "held_answer_not_graded",
    "hint_leak",
    "underpowered_null",
    "grader_noise",
    "set_aside_records",
    "duplicate_records",
    "mangled_escapes",
    "tied_vote",
}


@pytest.fixture(scope="module")
def clean(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    write_roles_release(folder, problems=24, defects=())
    return build(folder, only=["findings", "figures"])


@pytest.fixture(scope="module")
def without_gold(build, tmp_path_factory):
    """With the two defects that the sample lacks."""
    folder = tmp_path_factory.mktemp("without_gold")
    defects = (Defect.UNEQUAL_BUDGET, Defect.MIXED_CONFIG, Defect.HELD_NOT_SUBMITTED)
    write_roles_release(folder, problems=12, defects=defects)
    shutil.rmtree(folder / "gold")
    return build(folder, only=["findings"])


def warned(warehouse, check, columns):
    query = f"select {columns} from findings where check_name = ? and status = 'warn' and {ROLES}"
    return set(warehouse.rows(query, check))


def caveated(warehouse, words, columns):
    query = f"select {columns} from figures where contains(caveat, ?) and {ROLES}"
    return set(warehouse.rows(query, words))


def test_the_sample_raises_the_checks_of_its_defects_and_no_other(sample):
    query = f"select check_name from findings where status in ('warn', 'fail') and {OURS}"
    assert {name for (name,) in sample.rows(query)} == CHECKS_FIRING_ON_THE_SAMPLE


def test_a_clean_study_is_only_too_small(clean):
    alarms = "select distinct check_name from findings where status in ('warn', 'fail')"
    assert clean.rows(alarms) == [("underpowered_null",)]
    assert caveated(clean, "F13", "arm") == caveated(clean, "Confounded", "arm") == set()


def test_a_clean_study_is_quiet_because_it_was_checked(clean):
    never_ok = """select check_name from reference.audit_checks where needs is not null
        except select check_name from findings where status = 'ok'"""
    # The study logs no questions, scores, factors or cost, and has no repeats.
    unlogged = {"different_questions", "repeated_questions", "dependent_repeats"}
    unlogged |= {"missing_scores", "score_out_of_range", "threshold_decides_sign"}
    unlogged |= {"empty_factorial_cell", "winner_spent_more"}
    # Nor has anyone graded or annotated its runs again.
    unlogged |= {"judge_favours_arm", "correction_changes_verdict", "unusable_trusted_grades"}
    unlogged |= {"labelled_runs_differ", "annotation_outside_run"}
    assert {name for (name,) in clean.rows(never_ok)} <= {"underpowered_null", *unlogged}


def test_every_finding_is_whole_and_a_check_has_one_per_scope(sample):
    repeated = f"""select {SCOPE}, check_name from findings
        group by all having count(*) > 1"""
    assert sample.rows(repeated) == []
    odd = """from findings where question is null or coalesce(message, '') = ''
        or coalesce(status, '') not in ('ok', 'warn', 'fail', 'not_checkable', 'waived')"""
    assert sample.rows(odd) == []


def test_withheld_feedback_is_seen_in_its_cells_and_marks_their_contrasts(sample):
    cells = set(
        sample.rows("select benchmark_id, actor_model, arm from cell_summary where arm = 'B'")
    )
    assert warned(sample, "feedback_not_delivered", "benchmark_id, actor_model, arm") == cells
    misjudged = f"""from paired_contrasts where {ROLES} and
        coalesce(contains(caveat, 'Confounded'), false)
        != ('B' in (arm, vs_arm) and outcome != 'first_pass')"""
    assert sample.rows(misjudged) == []
    assert ("A", "B", "recovery_delta") in caveated(sample, "Confounded", "arm, vs_arm, metric")


def test_a_declaration_is_no_evidence_of_delivery(sample, clean):
    """The seed says that feedback reaches A and not B. Prompt lengths cannot confirm delivery."""
    query = """select distinct status from findings
        where check_name = 'feedback_not_delivered' and arm = ?"""
    assert sample.rows(query, "A") == clean.rows(query, "B") == [("not_checkable",)]
    assert sample.rows(query, "Bf") == [("ok",)]


def test_unlogged_reasoning_marks_the_text_measures_of_its_cells_only(sample):
    cells = {(LARK, "B"), (LARK, "Bf")}
    assert warned(sample, "uninstrumented_text", "actor_model, arm") == cells
    assert caveated(sample, "F13", "actor_model, arm") - {(None, "B")} == cells
    metrics = {metric for (metric,) in caveated(sample, "F13", "metric")}
    assert {"collapse_rate", "token_overlap", "planner_median_chars"} <= metrics
    assert not {"final_accuracy", "slow_message_rate"} & metrics


def test_some_figures_always_have_a_caveat_and_keep_every_one(sample, clean):
    bare = """select metric from figures where caveat is null and (starts_with(metric, 'asgraded_')
        or starts_with(metric, 'matched_recovery_') or metric = 'no_division_rate')"""
    assert sample.rows(bare) == clean.rows(bare) == []
    both = caveated(sample, "As-graded", "metric, arm, vs_arm")
    assert ("asgraded_delta", "A", "B") in both & caveated(
        sample, "Confounded", "metric, arm, vs_arm"
    )


def test_the_token_that_unblinds_the_judge_is_named(sample):
    ((message,),) = warned(sample, "judge_not_blind", "message")
    assert "`Agent-P`" in message
    assert caveated(sample, "judge could tell", "arm") == {("A",), ("B",)}
    uncorrected = """from judge_blinding where n_tokens_tried < 50
        or abs(p_corrected - least(p * n_tokens_tried, 1)) > 1e-12"""
    assert sample.rows(uncorrected) == []


def test_attrition_and_drift_are_found_where_they_were_planted(sample):
    pairs = warned(sample, "one_sided_attrition", "arm, vs_arm")
    assert ("A", "C") in pairs
    assert all({"C", "Cp"} & set(pair) for pair in pairs)
    assert (HERON, "A", "C") in warned(sample, "scoring_flips_sign", "actor_model, arm, vs_arm")
    assert warned(sample, "rerun_drift", "collection, vs_collection") == {("frozen", "run2")}


def test_an_arm_in_three_collections_is_not_compared_three_times(sample):
    query = """select collection, vs_collection from findings where check_name = 'unequal_budget'
        and benchmark_id = 'omnimath2' and actor_model = ? and 'A' in (arm, vs_arm)
        and 'B' in (arm, vs_arm)"""
    assert sample.rows(query, HERON) == [("frozen", "frozen")]


def test_unequal_budgets_and_mixed_configurations_are_found(without_gold):
    pairs = warned(without_gold, "unequal_budget", "arm, vs_arm")
    assert ("A", "B") in pairs
    assert all("B" in pair for pair in pairs)
    assert warned(without_gold, "mixed_config", "collection, actor_model, arm") == {
        ("frozen", HERON, "A")
    }


@pytest.mark.parametrize("check", ["f18_positive_control", "hint_leak"])
def test_what_needs_gold_is_not_checkable_without_it(without_gold, check):
    query = "select distinct status from findings where check_name = ?"
    assert without_gold.rows(query, check) == [("not_checkable",)]
