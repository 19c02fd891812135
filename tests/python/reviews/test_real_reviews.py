"""People's labels of real runs, against figures that were computed apart from rolecall."""

import json

import pytest

from support.places import shared

DEVAI = """
logs:
  files: "{arm}/agent_as_a_judge/gray_box/{task}.json"
  records: requirements
  problem: ["{task}", requirement_id]
  cluster: "{task}"
  outcome: satisfied
  join: {people: {files: people_subset.csv, arm: arm, problem: [task, requirement_id]}}
  trusted: people.satisfied
"""
WHO_AND_WHEN = r"""
logs:
  files: "{arm}/{problem}.json"
  messages: {list: history, agent: {field: name || role, match: '^(.*?)(?: \(.*)?$'}}
  annotations:
    mistake:
      {message: mistake_step, agent: mistake_agent, note: mistake_reason, by: {value: people}}
"""


def built(build, tmp_path, name, mapping):
    folder = shared("teams", name)
    (tmp_path / "rolecall.yml").write_text(mapping)
    warehouse = build(folder, config=tmp_path / "rolecall.yml")
    assert not warehouse.failed_tests
    return warehouse, json.loads((folder / "expected.json").read_text())


def test_devai_gives_its_agreement_and_intervals_that_hold_the_peoples_rates(build, tmp_path):
    warehouse, expected = built(build, tmp_path, "devai", DEVAI)
    for arm, figures in expected["systems"].items():
        query = """select n, n_both, n_judge_only, n_trusted_only, n_neither, agreement, kappa,
            sensitivity, specificity from judge_agreement where arm = ?"""
        assert warehouse.one(query, arm) == pytest.approx(tuple(figures["subset"].values()))
        query = "select interval_low, interval_high, n_units from corrected_means where arm = ?"
        low, high, n_units = warehouse.one(query, arm)
        assert low < figures["ppi"]["people_on_all"] < high
        assert n_units == 18
    low, high = warehouse.one("select interval_low, interval_high from corrected_comparisons")
    assert low < expected["OpenHands_less_GPT_Pilot"]["people_on_all"] < high


def test_who_and_when_gives_its_blamed_agents_and_median_position(build, tmp_path):
    warehouse, expected = built(build, tmp_path, "who-and-when", WHO_AND_WHEN)
    for arm in ("Algorithm-Generated", "Hand-Crafted"):
        blamed = expected[arm]["blamed"]
        if misspelt := blamed.pop("Websurfer", 0):
            blamed["WebSurfer"] += misspelt
        query = "select agent, n_runs from annotation_summary where arm = ? and n_annotated = 28"
        assert dict(warehouse.rows(query, arm)) == blamed
        query = "select median_position from annotation_totals where arm = ? and counted_by = 'any'"
        assert warehouse.one(query, arm) == pytest.approx(expected[arm]["median_mistake_position"])
    assert warehouse.one("select count(*) from annotations where is_outside") == 0
