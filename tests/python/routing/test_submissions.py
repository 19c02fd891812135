"""Writing a submission, and checking one against its traces."""

import json

import pytest
from click.testing import CliRunner

from rolecall.common.errors import RolecallError
from rolecall.studies.routing.router_result import command
from support.routing_cases import DOMAIN, exhausted, finding, solved, write

RIGHT = {
    "domain": DOMAIN,
    "packet_count": 2,
    "trajectory_passed": 1,
    "independent_end_task_passed": 2,
    "primary_routing_decisions": 13,
    "raw_routing_decisions": 14,
    "suppressed_by_budget": 1,
    "infrastructure_affected": 0,
}
# By router: whether it has traces, the results submitted, and the status and words expected.
CASES = {
    "right": (True, [RIGHT], "ok", "equal their traces"),
    "inflated": (True, [RIGHT | {"packet_count": 3}], "fail", "is 3 but the traces give 2"),
    "other-domain": (True, [RIGHT | {"domain": "code_debugging"}], "not_checkable", "1 of its 1"),
    "absent": (False, [RIGHT], "not_checkable", "arithmetic"),
    "sum": (False, [RIGHT | {"raw_routing_decisions": 15}], "fail", "do not add up"),
    "excess": (False, [RIGHT | {"independent_end_task_passed": 3}], "fail", "exceeds the packets"),
    "twice": (False, [RIGHT, RIGHT], "fail", "more than once"),
    "fraction": (False, [RIGHT | {"trajectory_passed": 0.5}], "fail", "not a valid count"),
    "chess": (False, [RIGHT | {"domain": "chess"}], "fail", "no such domain"),
    "empty": (False, [], "fail", "no results"),
}


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("submissions")
    for router, (has_traces, results, *_) in CASES.items():
        if has_traces:
            write(folder, router, solved(), exhausted("q"))
        submission = {"router_name": "A", "router_version": router, "domain_results": results}
        (folder / f"{router}.json").write_text(json.dumps(submission, indent=2))
    (write(folder, "unevaluated") / "evaluation_report.json").unlink()
    (write(folder, "torn") / "episodes/p/decisions.jsonl").write_text('{"decis')
    write(folder, "newer", max_calls=12)
    for executor in ("small", "large"):
        write(folder, "two", run_id=executor, executor=executor)
    write(folder, "typesafe/jev-1.13", run_id="jev")
    write(folder, "jev-1.130")
    return build(folder, only=["int_findings", "published_check", "warehouse_info"])


def export(warehouse, *arguments):
    return CliRunner().invoke(command, ["--db", str(warehouse.path), *arguments])


@pytest.mark.parametrize("router", CASES)
def test_a_submission_is_checked(warehouse, router):
    status, message = finding(warehouse, "routing_submission", router)
    assert status == CASES[router][2]
    assert CASES[router][3] in message


def test_the_export_has_the_schemas_keys_and_the_traces_counts(warehouse, tmp_path):
    path = tmp_path / "out.json"
    result = export(warehouse, "--router=right", "--artifact-url=https://a.org/b", f"-o{path}")
    written = json.loads(path.read_text())
    assert written.pop("domain_results") == [RIGHT]
    assert " ".join(written) == (
        "schema_version router_name router_version dataset_revision code_revision artifact_url"
    )
    assert "2 episodes, where the release has 30" in result.stderr


@pytest.mark.parametrize(
    ("router", "words"),
    [("unevaluated", "no trusted result"), ("torn", "unreadable steps"), ("newer", "4.1.0-rc.1")],
)
def test_counts_that_would_mislead_are_not_exported(warehouse, router, words):
    error = export(warehouse, "--router", router).exception
    assert isinstance(error, RolecallError)
    assert words in str(error)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "--router: inflated"),
        (["--router=two"], "--executor: large, small"),
        (["--router=right", "--artifact-url=runs.zip"], "whole URL"),
    ],
)
def test_an_ambiguous_export_says_what_to_choose(warehouse, arguments, words):
    result = export(warehouse, *arguments)
    assert result.exit_code == 2
    assert words in result.stderr


def test_an_executor_can_be_chosen(warehouse):
    written = json.loads(export(warehouse, "--router=two", "--executor=small").stdout)
    assert [result["packet_count"] for result in written["domain_results"]] == [1]


def test_a_simulated_export_says_so(sample):
    written = json.loads(export(sample, "--router=sim-hasty-router").stdout)
    assert written["router_description"].startswith("Simulated")


def test_published_figures_need_the_router_and_the_packet_count(warehouse, sample):
    query = "select distinct arm, status from published_check where study = 'routing'"
    assert warehouse.rows(query) == [("typesafe/jev-1.13", "not_comparable")]
    assert sample.rows(query) == []
