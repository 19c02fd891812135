"""Findings and waivers on runs few enough to count in one's head."""

import json
from pathlib import Path

import duckdb
import pytest
import yaml
from click.testing import CliRunner

from rolecall.cli import cli
from rolecall.config import load_config
from rolecall.dbt_plugin import set_variables
from rolecall.errors import RolecallError
from support.roles_records import run, write_gold, write_lines, write_manifest

CONFIG = {
    "settings": {"smallest_effect": 0.2},
    "waivers": [
        {"check": "mixed_config", "collection": "edited", "reason": "It's only a {comment}."},
        {"check": "right_first_pass_is_never_lost", "reason": "Regraded later."},
        {"check": "unreadable_grade", "collection": "elsewhere", "reason": "The wrong scope."},
        {"check": "rejections_reconcile", "arm": "A", "reason": "A test cannot have a scope."},
        {"check": "mixd_config", "reason": "Misspelt."},
    ],
}


def runs(benchmark, arm, verdicts, **fields):
    return [
        run(f"{benchmark}{number}", each, arm=arm, benchmark_id=benchmark, **fields)
        for number, each in enumerate(verdicts)
    ]


@pytest.fixture(scope="module")
def study(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    right, wrong, died = (1,), (0,), ()
    collections = {
        # One gets 6 of 10. Two gets 5 of the 6 that it finishes, where One gets 4.
        "dying": runs("d", "one", [right] * 4 + [wrong] * 2 + [right] * 2 + [wrong] * 2)
        + runs("d", "two", [right] * 5 + [wrong] + [died] * 4),
        "thrice": runs("t", "a", [right] * 10)
        + runs("t", "b", [died] * 10)
        + runs("t", "c", [right] * 10),
        "once": runs("r", "one", [right] * 3),
        "rerun": runs("r", "one", [wrong] * 3),
        "large": runs("l", "one", [right] * 100) + runs("l", "two", [right] * 98 + [wrong] * 2),
        "held": [
            run("h0", wrong, arm="one", benchmark_id="h", final_answer="answer 1"),
            run("h1", wrong, arm="one", benchmark_id="h", final_answer="answer1"),
            run("h0", (0, 1), arm="two", benchmark_id="h"),
            run("h1", (0, 0), arm="two", benchmark_id="h"),
        ],
        "short": runs("s", "one", [right] * 10)
        + runs("s", "two", [right] * 9)
        + runs("s", "few", [right] * 2),
        "outage": runs("o", "one", [right], stopping_condition="model_unavailable"),
        "edited": [run(f"e{n}", benchmark_id="e", config_version=f"v{n}") for n in range(2)],
        "unedited": [run(f"u{n}", benchmark_id="u", evaluator_model=f"m{n}") for n in range(2)],
        "odd": [
            run("x0", benchmark_id="x", correct=0.5),
            run("x1", benchmark_id="x", messages=[{"role": "solver", "text": "\frac{1}{2}"}]),
            run("x2", benchmark_id="x", messages=[{"role": "solver", "text": "\\frac \f\ttext"}]),
            run("x3", benchmark_id="x", final_answer="2 \times 3"),
            run("x4", benchmark_id="x", correct=0, final_answer="other"),
            run(
                "x5",
                benchmark_id="x",
                correct=0,
                regeneration_events=[],
                messages=[{"role": "solver", "text": "", "rejected": True}],
            ),
            "{torn",
        ],
        "flagged": [
            run(
                "f0",
                verdicts,
                arm=arm,
                benchmark_id="f",
                messages=[{"role": "solver", "text": "", "evaluator_feedback_in_prompt": flag}],
            )
            for arm, verdicts, flag in (
                ("told", (0, 1), True),
                ("untold", (0, 0), False),
                ("ended", wrong, False),
            )
        ],
        "raw": [run("g0", wrong, benchmark_id="g")],
    }
    for name, records in collections.items():
        write_lines(folder / name / "runs.jsonl", records)
    planned = write_lines(folder / "planned/runs.jsonl", runs("p", "one", [right] * 3))
    write_manifest(planned, {"sim-wren|one": 4})
    write_manifest(write_lines(folder / "grown/runs.jsonl", [run("n0", benchmark_id="n")]), {})
    write_lines(folder / "grown/runs.jsonl", [run(n, benchmark_id="n") for n in ("n0", "n1")])
    write_lines(folder / "grown/runs.jsonl.1", [run("n2", benchmark_id="n")])
    write_gold(folder, [("g0", "answer0")])
    # Too few items for the one token that tells the arms apart to be significant.
    items = [{"tid": f"t{n}", "arm": "AB"[n % 2], "problem_uid": "g0"} for n in range(4)]
    write_lines(folder / "adjudication/KEY.jsonl", items)
    write_lines(
        folder / "adjudication/ITEMS_blinded.jsonl",
        [{"tid": item["tid"], "transcript": item["arm"]} for item in items],
    )
    write_lines(
        folder / "adjudication/VERDICTS.jsonl",
        [{"tid": item["tid"], "rep": 0, "parsed": {"Q5": "NO"}} for item in items],
    )
    (folder / "rolecall.yml").write_text(yaml.safe_dump(CONFIG))
    return build(folder, only=["findings", "warehouse_info"], verify=False)


def finding(study, check, collection):
    query = "select status, message from findings where check_name = ? and collection = ?"
    return study.one(query, check, collection)


def statuses(study, check, collection):
    query = "select arm, status from findings where check_name = ? and collection = ?"
    return dict(study.rows(query, check, collection))


def audit(study, *options):
    return CliRunner().invoke(cli, ["audit", "--db", str(study.path), *options])


def test_attrition_is_bounded_by_what_the_dead_runs_could_have_scored(study):
    status, message = finding(study, "one_sided_attrition", "dying")
    assert status == "warn"
    assert "4 of 10 (40.0%) in two, 0 of 10 (0.0%) in one" in message
    assert "-10.0 (worst case) to +30.0 (best case)" in message


def test_an_arm_that_loses_runs_is_reported_once(study):
    query = """select arm, vs_arm, message from findings
        where check_name = 'one_sided_attrition' and collection = 'thrice' and status = 'warn'"""
    arm, vs_arm, message = study.one(query)
    assert (arm, vs_arm) == ("a", "b")
    assert "Arm b also loses more runs than c" in message


def test_a_judge_with_too_few_items_is_not_called_blind(study):
    status, message = finding(study, "judge_not_blind", "frozen")
    assert status == "not_checkable"
    assert "too few transcripts" in message


def test_a_rerun_too_small_to_show_drift_is_no_pass(study):
    assert finding(study, "rerun_drift", "once")[0] == "not_checkable"


@pytest.mark.parametrize(
    ("check", "status", "words"),
    [
        ("manifest_mismatch", "warn", "runs of grown/runs.jsonl may be"),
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


def test_a_waiver_covers_its_scope_and_no_more(study):
    query = """select collection, status, waiver_reason from findings
        where check_name = 'mixed_config' and status != 'not_checkable' order by all"""
    assert study.rows(query) == [
        ("edited", "waived", "It's only a {comment}."),
        ("unedited", "warn", None),
    ]


def test_waivers_that_match_nothing_are_reported(study):
    message = study.one("select message from findings where check_name = 'unused_waiver'")
    names = (
        "number 3 (`unreadable_grade`), number 4 (`rejections_reconcile`), number 5 (`mixd_config`)"
    )
    assert f": {names}." in message


@pytest.mark.parametrize(
    ("test", "fails"), [("right_first_pass_is_never_lost", False), ("rejections_reconcile", True)]
)
def test_a_waived_data_test_still_finds_its_rows_but_only_warns(project, study, test, fails):
    """This runs the very statement from which dbt takes the test's status."""
    statement = project.sample_file.parent / f"run/rolecall/tests/study_rules/{test}.sql"
    with duckdb.connect(study.path, read_only=True) as connection:
        set_variables(connection, Path(study.path).with_name("landing"))
        ((n_rows, warns, errs),) = connection.execute(statement.read_text()).fetchall()
    assert (n_rows > 0, warns, errs) == (True, True, fails)
    listed = study.rows("select status from findings where is_data_test and check_name = ?", test)
    assert listed == ([] if fails else [("waived",)])


@pytest.mark.parametrize(
    "waiver",
    ["{check: hint_leak}", "{check: hint_leak, reason: ' '}", "{check: a, reason: b, model: c}"],
)
def test_a_waiver_needs_a_reason_and_known_keys(tmp_path, waiver):
    (tmp_path / "rolecall.yml").write_text(f"waivers: [{waiver}]")
    with pytest.raises(RolecallError, match="waivers"):
        load_config(tmp_path / "rolecall.yml")


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("", 1),
        ("--fail-on never", 0),
        ("--check unreadable_grade", 0),
        ("--check unreadable_grade --fail-on warn", 1),
        ("--check right_first_pass_is_never_lost --fail-on warn", 0),
        ("--check unequal_budget --fail-on warn", 0),
        ("--check unequal_budget --fail-on not_checkable", 1),
        ("--check no_such_check", 2),
    ],
)
def test_the_exit_status_follows_fail_on(study, options, status):
    assert audit(study, *options.split()).exit_code == status


def test_the_screen_starts_with_the_worst_and_keeps_waivers_in_sight(study):
    screen = audit(study).stdout
    places = [
        screen.index(f"\n{word}") for word in ("FAIL", "WARN", "WAIVED", "NOT CHECKABLE", "OK")
    ]
    assert places == sorted(places)
    assert "Waived because: Regraded later." in " ".join(screen.split())
    assert " \n" not in screen


def test_the_screen_gives_advice_once_and_says_what_it_left_out(sample):
    words = " ".join(audit(sample).stdout.split())
    assert "SIMULATED" in words
    assert words.count("The contrast mixes dying with being wrong.") == 1
    assert "more: add --check underpowered_null" in words
    assert "more: add --check" not in audit(sample, "--all").stdout


def test_json_has_every_finding_even_when_the_audit_fails(study):
    result = audit(study, "--json")
    rows = json.loads(result.stdout)
    assert result.exit_code == 1
    assert len(rows) == study.one("select count(*) from findings")
    assert (rows[0]["check_name"], rows[0]["status"]) == ("f18_positive_control", "fail")
