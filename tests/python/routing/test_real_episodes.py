"""The 82 episodes of JEV 1.13 in release 4.0.0-beta.2."""

import json

import pytest
from click.testing import CliRunner

from rolecall.studies.routing.router_result import command
from support.places import shared
from support.routing_cases import finding

DOMAINS = (
    "database_migration_integrity",
    "code_debugging",
    "formal_proof",
    "structured_data_processing",
    None,
)
EXPECTED = {
    "n_public_passes n_trusted_passes": "6/7 12/12 17/18 2/1 37/38",
    "n_primary_decisions": "84 143 185 156 568",
    "n_public_only n_trusted_only": "0/1 0/0 0/1 1/0 1/2",
    "n_evidence_first n_authoring_episodes": "12/12 20/20 5/30 20/20 57/82",
    "n_failures_repeated n_failures_followed": "7/22 36/42 21/41 45/84 109/189",
    "n_failed_executions_repeated n_failed_executions_followed": "0/12 17/17 0/10 0/10 17/49",
    "n_verified_stops n_checkable_stops": "6/6 12/12 17/17 2/2 37/37",
    "n_budget_exhausted n_episodes": "6/12 8/20 13/30 18/20 45/82",
    "n_missing_stops n_episodes": "6/12 8/20 13/30 18/20 45/82",
    "n_precondition_rejections n_calls": "0/78 0/131 1/168 14/154 15/531",
    "n_no_change_calls n_calls": "11/78 42/131 2/168 55/154 110/531",
    "n_recovered_after_failure n_episodes_with_failure": "3/8 6/14 6/18 1/19 16/59",
}


@pytest.fixture(scope="module")
def real(build):
    return build(shared("routing", "real"))


def test_it_builds_and_counts_each_episode_once(real):
    assert real.failed_tests == set()
    assert real.one("select count(*) from trajectories") == 82


@pytest.mark.parametrize("columns", EXPECTED)
def test_signals(real, columns):
    query = f"""select benchmark_id, concat_ws('/', {columns.replace(" ", ", ")})
        from (from routing_summary union all from routing_totals)"""
    assert dict(real.rows(query)) == dict(zip(DOMAINS, EXPECTED[columns].split(), strict=True))


def test_published_figures_match(real):
    query = "select status, count(*) from published_check where study = 'routing' group by all"
    assert dict(real.rows(query)) == {"match": 76, "not_comparable": 4}


def test_the_export_is_the_reference_submission(real):
    reference = json.loads(shared("routing", "real", "jev-1.13.reference.json").read_text())
    options = {
        "db": real.path,
        "name": reference["router_name"],
        "description": reference["router_description"],
        "artifact-url": reference["artifact_url"],
        "contact": reference["contact"],
    }
    result = CliRunner().invoke(command, [f"--{name}={value}" for name, value in options.items()])
    assert json.loads(result.stdout) == reference
    assert finding(real, "routing_submission", "typesafe/jev-1.13")[0] == "ok"


def test_only_the_rate_that_missing_tool_output_lowers_has_its_caveat(real):
    query = "select distinct metric from figures where contains(caveat, 'lack tool output')"
    assert real.rows(query) == [("infrastructure_failure_rate",)]
