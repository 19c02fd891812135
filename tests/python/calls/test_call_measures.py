"""Calls, tool errors and loops are compared as effort is."""

import pytest

from support.files import write_jsonl

MAPPING = """
logs:
  - {files: "{arm}.jsonl", problem: id, outcome: ok, actor_calls: calls, messages: chat}
"""
STEP = [
    {"role": "assistant", "tool_calls": [{"id": "a", "name": "run"}]},
    {"role": "tool", "tool_call_id": "a", "content": "No", "is_error": True},
]


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("logs")
    (folder / "rolecall.yml").write_text(MAPPING)
    solo = [{"id": n, "ok": n < 5, "calls": 1 + n % 2, "chat": STEP} for n in range(30)]
    team = [{"id": n, "ok": n < 25, "calls": 9, "chat": STEP * (2 + n % 2)} for n in range(30)]
    write_jsonl(folder / "solo.jsonl", solo)
    write_jsonl(folder / "team.jsonl", team)
    return build(folder)


def test_each_measure_is_compared_and_less_is_better(warehouse):
    query = """select measure, x_mean, y_mean, verdict from comparisons
        where measure_kind = 'effort' order by measure"""
    assert warehouse.rows(query) == [
        ("actor_calls", 1.5, 9, "worse"),
        ("loops", 0, 0.5, "worse"),
        ("tool_calls", 1, 2.5, "worse"),
        ("tool_errors", 1, 2.5, "worse"),
    ]


def test_calls_are_what_was_spent_where_nothing_else_is_logged(warehouse):
    query = "select status, message from findings where check_name = 'winner_spent_more'"
    status, message = warehouse.one(query)
    assert status == "warn"
    assert "spent 9.00 calls a problem against 1.50" in message
