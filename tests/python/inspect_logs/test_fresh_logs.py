"""Logs that the installed Inspect writes, so that a change in its format shows here."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    home = tmp_path_factory.mktemp("inspect")
    script = Path(__file__).with_name("write_fresh_logs.py")
    # Inspect keeps traces and buffers in the user's data folder.
    environment = os.environ | {"XDG_DATA_HOME": str(home), "XDG_CACHE_HOME": str(home)}
    written = subprocess.run(
        [sys.executable, script, "logs"], cwd=home, env=environment, capture_output=True, text=True
    )
    assert written.returncode == 0, written.stderr
    return build(home / "logs", only=["trajectories", "set_aside_records"])


def test_an_agents_attempts_are_verdicts_and_its_graders_tokens_are_left_out(warehouse):
    query = """select problem_uid, outcome, submissions, verdict_budget, input_tokens, count(*)
        from trajectories where benchmark_id = 'attempts' group by all order by all"""
    assert warehouse.rows(query) == [
        ("1", "held", 1, 3, 1, 2),
        ("2", "recovered", 2, 3, 2, 2),
        ("3", "recovered", 3, 3, 3, 2),
        ("4", "unrecovered", 3, 3, 3, 2),
    ]
    query = "select count(*), count_if(text like '%grader speaks%') from messages"
    n_messages, n_from_grader = warehouse.one(query)
    assert n_messages > 16
    assert n_from_grader == 0


def test_the_json_copy_is_a_duplicate(warehouse):
    query = "select reason, count(*) from set_aside_records where source_file = ? group by all"
    assert warehouse.one(query, "copy.json") == ("duplicate", 8)


def test_a_retried_eval_is_no_repeat(warehouse):
    query = """select problem_uid, replicate, outcome from trajectories
        where benchmark_id = 'retried' order by all"""
    assert warehouse.rows(query) == [(id, 0, "passed") for id in "123"]
