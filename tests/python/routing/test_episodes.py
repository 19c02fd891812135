"""Every path of the loop and every source, in one folder that must build cleanly."""

import gzip
import json
import shutil
from dataclasses import replace

import pytest

from support.routing_cases import (
    FAIL,
    LOOK,
    RUN,
    STOP,
    VERIFY,
    WRITE,
    a_run,
    edit,
    exhausted,
    finding,
    solved,
    write,
    write_tables,
)
from tools.simulate.routing.episode import Episode, Step
from tools.simulate.routing.files import write_explorer, write_run

PATHS = (
    solved("solved"),
    exhausted("exhausted"),
    Episode("at-once", (STOP,), "PREMATURE_STOP", trusted=False),
    Episode("stale", (WRITE, RUN, VERIFY, WRITE, STOP), "PREMATURE_STOP", trusted=False),
    Episode("stop-at-0", (WRITE, *[FAIL] * 7, STOP), "PREMATURE_STOP", trusted=False),
    Episode("erring", (LOOK,), "ROUTER_SERVICE_ERROR", trusted=False),
    Episode("erring-at-once", (), "ROUTER_SERVICE_ERROR", trusted=False),
    solved("unaudited", trusted=None),
)
UNFINISHED = Episode("unfinished", (LOOK, WRITE), None, trusted=None)


def write_untidy_runs(folder):
    (write(folder, "unevaluated") / "evaluation_report.json").unlink()
    torn = write(folder, "torn") / "episodes/p/decisions.jsonl"
    torn.write_text(torn.read_text()[:-20] + '\n{"note": 1}\n')
    packed = write(folder, "packed") / "episodes/p/decisions.jsonl"
    packed.with_suffix(".jsonl.gz").write_bytes(gzip.compress(packed.read_bytes()))
    result = packed.with_name("result.json")
    result.write_text(json.dumps(json.loads(result.read_text()), indent=2))
    shutil.rmtree(write(folder, "partial", solved(), solved("skipped")) / "episodes/skipped")
    edit(
        write(folder, "baseline") / "resolved_config.json",
        lambda config: config[0].update(router={"type": "random"}),
    )
    edit(
        write(folder, "vague") / "evaluation_report.json",
        lambda report: report[0]["episodes"][0]["end_task_audit"].update(passed="maybe"),
    )

    def spoil(events):
        events[0]["result"]["responses"][0]["metadata"]["usage"] = {}
        events[1]["result"]["failure_origin"] = "tool_environment"
        events[3]["result"]["tool_events"][0]["tool_result"]["output"]["passed"] = False

    edit(write(folder, "detailed") / "episodes/p/trajectory.jsonl", spoil)


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("routing")
    run = write(folder, "paths", *PATHS, UNFINISHED)
    (run / "episodes/solved/workspace").mkdir()
    (run / "episodes/solved/workspace/a.jsonl").write_text('{"problem_uid": "x", "arm": "A"}\n')
    write_tables(folder / "release", a_run("tables", *PATHS))
    write_explorer(folder / "site.json", [a_run("explorer", *PATHS)], "v4.0.0-beta.2")

    everywhere = a_run("everywhere", solved(), exhausted("q"))
    write_run(folder / "elsewhere", everywhere)
    write_tables(folder / "copy", everywhere)
    write_explorer(folder / "copy/benchmark.json", [everywhere], "4.0.0-beta.2")

    write(folder, "rerun", solved(), run_id="rerun_a")
    write(folder, "rerun", solved(trusted=False), run_id="rerun_b")
    lone = replace(solved(), steps=(Step("Generalist", "success"), WRITE, STOP))
    write(folder, "lone", lone)
    write(folder, "newer", solved(trusted=False), max_calls=12)
    write(folder, "coder", domain="code_debugging")
    write_untidy_runs(folder)
    return build(folder)


def episode(warehouse, columns, router, packet_id="p"):
    query = f"select {columns} from routing_episodes where arm = ? and problem_uid = ?"
    return warehouse.one(query, router, packet_id)


def summary(warehouse, columns, router):
    return warehouse.one(f"select {columns} from routing_summary where arm = ?", router)


def test_no_path_of_the_loop_breaks_a_data_test(warehouse):
    assert warehouse.failed_tests | warehouse.warned_tests == set()


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ("n_episodes, n_public_passes, n_trusted_passes, n_either_passes", (9, 2, 2, 3)),
        ("n_public_only, n_trusted_only, n_audit_unavailable, n_unfinished", (0, 1, 1, 1)),
        ("n_premature_stops, n_budget_exhausted, n_infrastructure_failures", (3, 1, 2)),
        ("n_missing_stops, n_ready_not_stopped, n_solved_not_stopped", (3, 1, 1)),
        ("n_decisions, n_primary_decisions, n_calls, n_precondition_rejections", (37, 36, 31, 1)),
        ("n_evidence_first, n_authoring_episodes", (3, 6)),
        ("n_verified_stops, n_checkable_stops", (2, 5)),
        ("n_failures_repeated, n_failures_followed", (7, 10)),
        ("n_failed_executions_repeated, n_failed_executions_followed", (7, 9)),
        ("n_recovered_after_failure, n_episodes_with_failure", (1, 2)),
        ("total_executor_tokens, n_with_executor_tokens", (30 * 820, 9)),
    ],
)
def test_signals_equal_a_count_by_hand(warehouse, columns, expected):
    assert summary(warehouse, columns, "paths") == expected


@pytest.mark.parametrize("source", ["tables", "explorer"])
def test_released_files_give_the_decisions_of_the_run_folder(warehouse, source):
    query = """select problem_uid, step, role, dispatch_status, event_status, state_changed,
        state_after_hash from routing_decisions where arm = ? and problem_uid != 'unfinished'
        order by all"""
    expected = warehouse.rows(query, "paths")
    assert len(expected) > 10
    assert warehouse.rows(query, source) == expected


def test_what_a_source_does_not_log_is_null(warehouse):
    columns = "n_audit_unavailable, n_ready_not_stopped, mean_executor_tokens"
    assert summary(warehouse, columns, "tables") == (1, 1, 9000)
    assert summary(warehouse, columns, "explorer") == (None, None, None)
    assert summary(warehouse, "n_public_passes, trusted_pass_rate", "unevaluated") == (1, None)
    assert episode(warehouse, "executor_tokens, executor_responses", "detailed") == (None, 4)


def test_episodes_have_no_first_pass(warehouse):
    query = """select count(first_pass_accuracy), count(n_first_pass_wrong), count(recovery_rate)
        from cell_summary"""
    assert warehouse.one(query) == (0, 0, 0)


def test_ungraded_episodes_have_a_cause_and_stay_in_the_denominator(warehouse):
    query = "select arm, attrition_cause from trajectories where outcome = 'unjudged' order by all"
    assert warehouse.rows(query) == [
        ("paths", "audit_unavailable"),
        ("paths", "unfinished"),
        ("tables", "audit_unavailable"),
        ("unevaluated", "not_evaluated"),
        ("vague", "unreadable_grade"),
    ]
    assert warehouse.one("select n_correct, n from cell_summary where arm = 'paths'") == (2, 9)
    assert finding(warehouse, "routing_trusted_results", "paths")[1].startswith("2 of 9")


def test_a_selected_packet_that_never_started_is_missing(warehouse):
    query = "select n_planned, n_missing from attrition where arm = 'partial'"
    assert warehouse.one(query) == (2, 1)


def test_routers_are_paired_by_packet(warehouse):
    query = """select n, both_right from paired_contrasts
        where arm = 'paths' and vs_arm = 'tables' and outcome = 'final'"""
    assert warehouse.one(query) == (8, 2)


def test_rejections_are_enforcement_events(warehouse):
    query = """select role, validation_detail from enforcement_events
        where arm = 'paths' and was_rejected"""
    assert warehouse.one(query) == (VERIFY.role, "nothing to work on yet")


def test_transitions_and_role_calls_skip_rejected_choices(warehouse):
    query = """select to_role, n_transitions, n_from_role from routing_transitions
        where arm = 'everywhere' and from_role = ? order by all"""
    assert warehouse.rows(query, WRITE.role) == [(RUN.role, 2, 3), (LOOK.role, 1, 3)]
    query = "select n_calls, n_role_calls from routing_role_calls where arm = ? and role = ?"
    assert warehouse.one(query, "everywhere", VERIFY.role) == (2, 2)


def test_an_episode_in_three_sources_counts_once(warehouse):
    assert summary(warehouse, "n_episodes, n_decisions", "everywhere") == (2, 14)
    assert episode(warehouse, "source_kind", "everywhere") == "run_folder"
    query = "select reason, count(*) from set_aside_records where source_file like 'copy/%'"
    assert warehouse.one(f"{query} group by reason") == ("duplicate", 6)


def test_a_rerun_replaces_a_better_attempt(warehouse):
    assert episode(warehouse, "run_id, trusted_passed", "rerun") == ("rerun_b", False)
    assert finding(warehouse, "routing_reruns", "rerun")[0] == "warn"
    assert finding(warehouse, "routing_reruns", "everywhere")[0] == "ok"


def test_workspaces_are_not_walked_and_nothing_else_is_a_stranger(warehouse):
    query = "select source_file from source_files where source_file like ? or status = ?"
    assert warehouse.rows(query, "%workspace%", "unrecognised") == []


def test_an_unknown_role_loads_and_leaves_kind_signals_unknown(warehouse):
    columns = "n_calls, evidence_before_authoring, verified_before_stop"
    assert episode(warehouse, columns, "lone") == (2, None, None)
    assert finding(warehouse, "routing_role_kinds", "lone")[0] == "warn"


def test_a_bad_line_costs_that_line_and_the_signals_that_need_it(warehouse):
    columns = "is_damaged, trusted_passed, n_decisions, verified_before_stop"
    assert episode(warehouse, columns, "torn") == (True, True, 4, None)
    query = "select reason from set_aside_records where source_file like '%/torn/%' order by all"
    assert warehouse.rows(query) == [("invalid_json",), ("no_decision_id",)]
    assert finding(warehouse, "routing_lost_steps", "torn")[0] == "warn"


def test_a_compressed_copy_adds_no_decision(warehouse):
    assert episode(warehouse, "n_decisions, public_passed", "packed") == (5, True)


def test_a_baseline_is_named_by_its_type(warehouse):
    assert episode(warehouse, "run_id", "random") == "baseline"


def test_tool_output_shows_what_the_status_hides(warehouse):
    assert episode(warehouse, "infrastructure_failure", "detailed") is True
    query = "select role, event_status from routing_decisions where not check_passed"
    assert warehouse.one(query) == (VERIFY.role, "success")


def test_the_budget_tells_the_release_and_so_the_headline(warehouse):
    assert episode(warehouse, "collection, headline_passed", "newer") == ("4.1.0-rc.1", False)
    assert episode(warehouse, "collection, headline_passed", "packed") == ("4.0.0-beta.2", None)
    assert finding(warehouse, "routing_release", "packed")[0] == "ok"
    assert finding(warehouse, "routing_release", "coder")[0] == "not_checkable"


def test_a_run_folder_builds_alone_under_the_release_that_is_set(build, tmp_path):
    run = write(tmp_path, "own", solved(), exhausted("q"))
    (run / "rolecall.yml").write_text("settings: {routing_release: 4.1.0-rc.1}\n")
    warehouse = build(run, only=["routing_episodes"])
    columns = "collection, run_id, n_decisions, trusted_passed"
    assert episode(warehouse, columns, "own", "q") == ("4.1.0-rc.1", "own", 9, True)
