"""Each check's finding on the small study."""

import pytest


def finding(study, check, collection):
    query = "select status, message from findings where check_name = ? and collection = ?"
    return study.one(query, check, collection)


def statuses(study, check, collection):
    query = "select arm, status from findings where check_name = ? and collection = ?"
    return dict(study.rows(query, check, collection))


def test_attrition_is_bounded_by_what_the_dead_runs_could_have_scored(study):
    status, message = finding(study, "one_sided_attrition", "dying")
    assert status == "warn"
    assert "0 of 10 (0.0%) in one, 4 of 10 (40.0%) in two" in message
    assert "-10.0 (worst case) to +30.0 (best case)" in message


def test_an_arm_that_loses_runs_marks_each_of_its_contrasts(study):
    query = """select arm, vs_arm from finding_cells
        where starts_with(summary, 'Ungraded runs') and collection = 'thrice'"""
    assert sorted(study.rows(query)) == [("a", "b"), ("b", "c")]


def test_a_judge_with_too_few_items_is_not_called_blind(study):
    status, message = finding(study, "judge_not_blind", "frozen")
    assert status == "not_checkable"
    assert "too few transcripts" in message


def test_a_rerun_too_small_to_show_drift_is_no_pass(study):
    assert finding(study, "rerun_drift", "once")[0] == "not_checkable"


@pytest.mark.parametrize(
    ("check", "status", "words"),
    [
        ("manifest_mismatch", "warn", "grown/runs.jsonl may be missing or changed"),
        ("unread_files", "not_checkable", "1 (grown/runs.jsonl.1)"),
    ],
)
def test_changed_and_unread_files_reach_the_audit(study, check, status, words):
    found, message = study.one("select status, message from findings where check_name = ?", check)
    assert found == status
    assert words in message


def test_a_flipped_sign_gives_both_scorings(study):
    status, message = finding(study, "scoring_flips_sign", "dying")
    assert status == "warn"
    assert "-10.0 points over all 10 problems, and +16.7 over the 6" in message


def test_a_null_is_judged_by_the_smallest_effect_of_interest(study):
    assert finding(study, "underpowered_null", "dying")[0] == "warn"
    assert finding(study, "underpowered_null", "recovers")[0] == "warn"
    assert finding(study, "underpowered_null", "large")[0] == "ok"


def test_the_sizes_given_have_80_percent_power_by_the_exact_test(sample):
    query = """
        with sized as (
            select *, (x_only + y_only) / n as seen
            from detectable_effects join (select * exclude (n) from paired_contrasts)
                using (collection, benchmark_id, actor_model, arm, vs_collection, vs_arm, outcome)
            where method = 'mcnemar' and n >= 30 and seen > 0.2
        ), designs as (
            select n_needed as size, smallest_effect as effect, seen from sized
            union all select n, detectable_effect, seen from sized where detectable_effect < seen
        )
        select size, mcnemar_power(size, size * (seen - effect) / 2, size * (seen + effect) / 2)
        from designs"""
    designs = sample.rows(query)
    assert min(power for _, power in designs) >= 0.8
    # The approximation errs on the safe side, and hardly at all once there are many problems.
    assert max(power for size, power in designs if size > 300) < 0.82


def test_without_gold_only_an_answer_passed_on_the_same_problem_counts(study):
    query = """select n_passed_elsewhere, recovery_if_passed_elsewhere from held_answer_bounds
        where collection = 'held' and arm = 'one'"""
    assert study.one(query) == (1, 0.5)
    assert statuses(study, "held_answer_not_graded", "held") == {"one": "warn", "two": "ok"}


def test_a_flag_shows_delivery_only_in_runs_that_went_on(study):
    assert statuses(study, "feedback_not_delivered", "flagged") == {"told": "ok", "untold": "warn"}


def test_a_cell_is_incomplete_by_its_plan_its_outages_or_its_neighbours(study):
    assert "3 of 4 (75.0%) planned runs" in finding(study, "incomplete_cell", "planned")[1]
    assert statuses(study, "incomplete_cell", "planned") == {"one": "warn"}
    assert statuses(study, "incomplete_cell", "outage") == {"one": "warn"}
    assert statuses(study, "incomplete_cell", "short") == {"two": "warn", "few": "not_checkable"}


@pytest.mark.parametrize(
    ("check", "words"),
    [
        ("unreadable_grade", "`correct = 0.5`, for example at odd/runs.jsonl:1"),
        ("mangled_escapes", "2 of 6 (33.3%) runs"),
        (
            "set_aside_records",
            "1 of 7 (14.3%) records were not loaded (invalid_json; 1 unreadable)",
        ),
    ],
)
def test_untidy_records_are_counted_and_named(study, check, words):
    status, message = finding(study, check, "odd")
    assert status == "warn"
    assert words in message


def test_a_gold_answer_scored_wrong_breaks_the_control(study):
    query = "select status from findings where check_name = ? and benchmark_id = 'g'"
    assert study.one(query, "f18_positive_control") == "fail"


@pytest.mark.parametrize("check", ["unequal_budget", "uninstrumented_text", "judge_not_blind"])
def test_a_check_without_its_input_says_so_once(study, check):
    assert study.one("select status from findings where check_name = ?", check) == "not_checkable"
