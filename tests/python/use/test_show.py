"""`rolecall show`."""

import random
import re
import textwrap

from rich.cells import cell_len

from rolecall.cli.screens.runs import _lines
from rolecall.warehouse.transcripts import TABLES
from support.commands import rolecall
from support.debates import debate, write_logs
from support.hostile_logs import CANARY
from support.roles_records import run as logged_run
from support.roles_records import write_lines

SHOWN = [*TABLES, "trajectories", "warehouse_info", "warehouse_objects"]


def test_a_run_is_told_in_order_with_its_source(sample):
    run, file, line, n_turns, n_rejected = sample.one("""
        select trajectory_id, source_file, source_line, n_role_messages, n_regeneration_rejects
        from trajectories where outcome = 'recovered' and submissions = 2
            and n_regeneration_rejects > 0 and source_format = 'roles'
            and trajectory_id not in (
                select trajectory_id from evaluator_calls where verdict is null)
        order by all limit 1""")
    shown = rolecall(sample, "show", run[:10]).stdout
    assert shown.startswith("SIMULATED") and f"{file}:{line}" in shown
    steps = re.findall(r"^ *\+([\d.]+)s +[\d.]* +(?:\d+ )?(.*?) *$", shown, re.M)
    times, titles = [float(time) for time, _ in steps], [title for _, title in steps]
    assert len(steps) == n_turns + 2 and times == sorted(times)
    assert sum("REJECTED" in title for title in titles) == n_rejected
    assert titles[titles.index("verdict 1: FAIL") - 1] == "reviewer, route: agree"
    assert titles[-1] == "verdict 2: PASS"


def test_text_is_wrapped_as_textwrap_would():
    dice = random.Random(0)
    for _ in range(2000):
        words = ["x" * dice.choice([1, 2, 5, 11, 12, 13, 40]) for _ in range(dice.randint(1, 9))]
        text = "".join(word + " " * dice.choice([1, 1, 3]) for word in words)
        lines = [line for line, _ in _lines(None, [(text, "", 0)], 12)]
        assert lines == [line.rstrip() for line in textwrap.wrap(text, 12)]


def test_a_run_of_every_format_can_be_shown(sample):
    for (run,) in sample.rows("select min(trajectory_id) from trajectories group by source_format"):
        assert run in rolecall(sample, "show", run).stdout


def test_it_points_to_a_studys_own_tables(sample):
    run, n = sample.one("""select trajectory_id, count(*) from routing_decisions
        group by all order by 2 desc, 1 limit 1""")
    assert f"routing_decisions ({n} rows)" in rolecall(sample, "show", run, COLUMNS="200").stdout


def test_without_times_no_order_is_invented(hostile):
    shown = rolecall(hostile, "show", "p2|A|sim-wren", "--full").stdout
    assert "Times are missing" in shown and "SIMULATED" not in shown
    assert shown.count("REJECTED") == 1 and f"validator: cannot parse {CANARY}" in shown


def test_a_key_that_two_collections_share_is_refused(sample):
    key = sample.one("""select trajectory_key from trajectories group by all
        having count(distinct collection) > 1 order by all limit 1""")
    assert "fits several runs" in rolecall(sample, "show", key, status=1).stderr
    assert "No run has" in rolecall(sample, "show", "it's not here", status=1).stderr


def test_long_and_wide_text_stays_within_its_column(build, tmp_path):
    texts = ["word " * 90, "x" * 300, "漢字" * 150, "two\n\nlines"]
    write_lines(
        tmp_path / "a.jsonl", [logged_run("p1", (), messages=[{"text": said} for said in texts])]
    )
    built = build(tmp_path, only=SHOWN)
    lines = rolecall(built, "show", "p1|A|sim-wren", "--full").stdout.splitlines()
    steps = lines[lines.index("step") + 1 :]
    assert max(map(cell_len, steps)) <= 80
    titles = [line for line in steps if line[:4].strip()]
    assert [line.split() for line in titles] == [[str(n), "message"] for n in range(4)]
    body = "".join(line for line in steps if line not in titles)
    assert "".join(body.split()) == "".join("".join(texts).split())


def test_each_rounds_answers_are_listed_and_a_large_team_is_counted(build, tmp_path):
    write_logs(tmp_path, [debate("p", 7, [7, 8, None, *[8] * 47], [7] * 50)])
    built = build(tmp_path, only=SHOWN)
    shown = " ".join(rolecall(built, "show", "p|debate|unknown").stdout.split())
    assert "Round 0 8 (wrong) from 48 agents; 7 (right) from agent 0; no answer from" in shown
    assert "Round 1 7 (right) from 50 agents" in shown
