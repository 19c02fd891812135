"""`rolecall validate`, on the sample and on copies of it with planted faults."""

import json
import shutil
from textwrap import dedent

import duckdb
import pytest
from click.testing import CliRunner

from rolecall.cli import cli
from rolecall.outputs.validation.run import read_batches
from rolecall.outputs.validation.suites import load_suites
from support.places import REPO

SUITES = load_suites(REPO / "expectations")
ODD_NAME = "../<b>odd</b>"

# One collection in which every expectation is broken, and one that logs nothing but outcomes.
FAULTS = """
    delete from trajectories where collection not in ('frozen', 'run2');
    update trajectories set
        graded = false, final_correct_asgraded = 1, first_pass_correct = 0, error = 'boom',
        retries = 9, submissions = 8, verdict_budget = 6,
        ended_at = started_at - interval 1 second,
        wall_time_s = case when source_line = 1 then -1 end, input_tokens = -1, cost_usd = -1
    where collection = 'frozen';
    update cell_summary set attrition_rate = 0.6 where collection = 'frozen';
    delete from measure_summary where collection = 'run2';
    delete from comparisons where collection = 'run2';
    delete from slice_comparisons;
    delete from factor_effects;
    delete from leaderboard;
    update measure_summary set measure_kind = 'score', n_measured = 1, interval_low = interval_high;
    update comparisons set n = 1;
    insert into slice_comparisons (collection, n, is_primary)
        select 'frozen', 1, true from range(100);
    insert into factor_effects (collection, n, is_primary)
        values ('frozen', 1, true), ('frozen', 9, true);
    insert into leaderboard (collection, n_priced, n_runs, is_primary, is_on_cost_frontier)
        values ('frozen', 1, 9, true, true);
    update messages set n_chars = 1e6, latency_s = 1e6, finish_reason = 'length', rejected = true;
    update model_calls set
        input_tokens = 1e8, cached_input_tokens = 2e8, output_tokens = 0, latency_s = -1;
    insert into tool_calls (collection, tool, is_error, latency_s)
        select 'frozen', '', true, -1 from range(20);
    update evaluator_calls set
        verdict = null, candidate_raw = '', latency_s = -1, finish_reason = 'MAX_TOKENS';
    update trajectories set
        collection = '../<b>odd</b>', first_pass_correct = null, retries = null, submissions = null,
        wall_time_s = null, started_at = null, error = null
    where collection = 'run2';
"""


def validate(db, *options):
    return CliRunner().invoke(cli, ["validate", "--db", str(db), *map(str, options)])


def test_the_sample_passes(sample):
    result = validate(sample.path, "--no-docs", "--json")
    assert result.exit_code == 0, result.output
    results = json.loads(result.stdout)
    collections = {name for (name,) in sample.rows("select collection from trajectories")}
    assert {one["collection"] for one in results if one["status"] == "passed"} == collections
    assert {one["suite"] for one in results if one["status"] == "passed"} == {
        s.name for s in SUITES
    }


@pytest.fixture(scope="module")
def broken(sample, tmp_path_factory):
    db = shutil.copy(sample.path, tmp_path_factory.mktemp("broken") / "study.duckdb")
    with duckdb.connect(db) as connection:
        connection.execute(FAULTS)
    return db, validate(db, "--json")


def test_every_expectation_can_fail(broken):
    _, result = broken
    assert result.exit_code == 1
    results = [one for one in json.loads(result.stdout) if one["collection"] == "frozen"]
    assert len(results) == sum(len(suite.expectations) for suite in SUITES)
    assert [
        one for one in results if one["status"] != "failed" or "evaluated" in one["observed"]
    ] == []


def test_what_is_not_logged_is_neither_passed_nor_failed(broken):
    results = [one for one in json.loads(broken[1].stdout) if one["collection"] == ODD_NAME]
    checked = [(one["expectation"], one["status"]) for one in results if one["n_rows_checked"]]
    assert checked == [("At least 80% of runs are graded.", "passed")]
    assert {one["status"] for one in results if not one["n_rows_checked"]} == {"not_checkable"}


def test_data_docs_show_the_failures_and_no_markup_from_logs(broken):
    db, _ = broken
    site = db.with_name("study.duckdb.validation")
    assert {path.name for path in db.parent.iterdir()} == {db.name, site.name}
    assert "frozen_runs" in (site / "index.html").read_text()
    pages = [path.read_text() for path in (site / "validations").rglob("*.html")]
    assert len(pages) == len(SUITES) + 1
    assert any("No run ends before it starts." in page and "Failed" in page for page in pages)
    assert not any("<b>odd" in page for page in pages)


def test_batches_are_bounded_and_hold_every_row_once(sample):
    (suite,) = (suite for suite in SUITES if suite.name == "messages")
    keys = sample.rows(
        "select trajectory_id, message_index from messages where collection = 'run1'"
    )
    with duckdb.connect(sample.path, read_only=True) as connection:
        frames = [frame for frame, _ in read_batches(connection, suite, "run1", len(keys), 200)]
    assert len(frames) > 2
    assert all(150 < len(frame) <= 200 for frame in frames)
    found = [
        (row.trajectory_id, row.message_index) for frame in frames for row in frame.itertuples()
    ]
    assert sorted(found) == sorted(keys)


def write_suite(
    folder, expectation, rows="select 'frozen' as collection, range as x from range(2500)"
):
    (folder / "mine.yml").write_text(
        dedent(f"""
            rows: {rows}
            expectations: [{{description: It is small., {expectation}}}]
        """)
    )
    return "--suites", folder


SMALL = "type: expect_column_values_to_be_between, kwargs: {column: x, max_value: 2498}"


def test_one_bad_row_in_any_batch_fails_and_new_docs_replace_old(sample, tmp_path):
    site = tmp_path / "site"
    options = (*write_suite(tmp_path, SMALL), "--batch-rows", 1000, "--docs", site)
    result = validate(sample.path, *options)
    assert result.exit_code == 1
    assert "such as 2499, in a batch of 83" in result.stdout
    assert len(list(site.glob("validations/**/*.html"))) == 3

    options = (*write_suite(tmp_path, SMALL.replace("2498", "2499")), "--docs", site)
    assert validate(sample.path, *options).exit_code == 0
    assert len(list(site.glob("validations/**/*.html"))) == 1


@pytest.mark.parametrize(
    ("expectation", "words"),
    [
        ("type: expect_miracles, kwargs: {column: x}", "Expectation 1 of the suite mine"),
        (SMALL.replace("max_value", "maximum"), "Expectation 1 of the suite mine"),
        (SMALL.replace("kwargs", "arguments"), "is not a suite (expectations.0.arguments"),
        (SMALL.replace("column: x", "column: y"), "cannot read this warehouse"),
        (SMALL + ", needs: count(*) > 1e6", "No expectation could be checked"),
        (SMALL.replace("column: x", "column: y") + ", needs: 'true'", "1 of 1 expectations failed"),
        ("[", "is not YAML"),
    ],
)
def test_a_suite_that_checks_nothing_does_not_pass(sample, tmp_path, expectation, words):
    result = validate(sample.path, "--no-docs", *write_suite(tmp_path, expectation))
    assert result.exit_code == 1
    assert words in result.stderr.splitlines()[-1]


def test_a_folder_of_other_files_is_not_replaced(sample, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "left alone" in validate(sample.path, "--docs", tmp_path).stderr
    assert (tmp_path / "index.html").read_text() == "mine"
