"""`rolecall export`: the marts as files."""

import json
import shutil

import duckdb
import pyarrow.parquet as pq
import pytest

from rolecall.warehouse.marts import free_text
from support.commands import rolecall
from support.hostile_logs import CANARY
from support.warehouses import Warehouse

# Text columns that hold names, codes or rolecall's own words, which `--no-text` keeps.
LABELS = """
    actor_model actor_model_full advice agent all_violations alpha_provenance annotator
    answer_owner_after_turn arm arm_label attrition_cause backend basis benchmark_id
    build_fingerprint cause causes caveat cell_id cell_ids check_name cluster_id cohort
    collapse_provenance collection column_name condition conditions config_version controls
    counted_by covers credit debate_run decision_id description direction dispatch_status domain
    evaluator_model event_status example factor family feature finish_reason from_agent from_role
    gate hard_failure held_out holm_family infrastructure_failure_rate_caveat interval_method
    item_id judge_model judge_verdict kind label layout left_out level licence logged_model
    manifest_file manifest_status mart measure measure_kind message method metric model name
    next_role notice notice_file omnimath_sha256_12 original_sha256 outcome parsed_by parser party
    predictor probabilities probe_run problem_fingerprint problem_uid prompt_name prompt_sha256_12
    provenance published_text q1_semantic_redundancy q2_functional_redundancy q3_new_information
    q4_answer_influence q5_division_of_labour_present question reason recognised_by refusal
    rejection_reasons release_root release_run response_sha256_12 reviewer_first_route role
    role_kind rolecall_version route rubric_sha256_12 rubric_version run_id said_md5
    scibench_sha256_12 scope score_name sha256 slice_name slice_value soft_signals source
    source_file source_format source_kind stage state_after_hash state_before_hash stated_in status
    stopping_condition study subject summary table_name terminal_reason text_caveat text_file
    text_md5 tie_rule to_agent to_role token tool trajectory_id trajectory_key transition unit
    unscored_causes url use_policy value verdict violated_constraint vote_arm vote_cell_id
    vs_actor_model vs_arm vs_cell_id vs_collection vs_level waiver_reason with_factor with_level
    with_vs_level x_cell_id y_cell_id
"""
ABOUT = ("rolecall-export.json", "TERMS.txt", "croissant.json")


def files(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def test_every_mart_is_written_as_it_is_and_no_other_table(sample, tmp_path):
    mine = Warehouse(shutil.copy(sample.path, tmp_path / "mine.duckdb"))
    with duckdb.connect(mine.path) as connection:
        connection.execute("create table private_notes as select 1")
    out = tmp_path / "it's [here]"
    assert "SIMULATED" in rolecall(mine, "export", "--out", out).stdout

    names = sample.marts
    assert files(out) == {*ABOUT, "SIMULATED.md", *(f"{n}.parquet" for n in names)}
    index = json.loads((out / "rolecall-export.json").read_text())["files"]
    with duckdb.connect(sample.path, read_only=True) as connection:
        for name in names:
            written = pq.read_table(out / f"{name}.parquet")
            stored = connection.sql(f"from {name}").to_arrow_table()
            assert written.to_pylist() == stored.to_pylist(), name
            assert index[f"{name}.parquet"]["rows"] == stored.num_rows
    assert index["messages.parquet"]["columns"]["text"]["description"]
    assert b"simulated" in pq.read_metadata(out / "figures.parquet").metadata


@pytest.mark.parametrize("layout", [[], ["release-layout", "--collection", "default"]])
def test_without_text_no_word_of_a_model_is_left(hostile, tmp_path, layout):
    def leaks():
        return {
            name for name in files(tmp_path) if CANARY.encode() in (tmp_path / name).read_bytes()
        }

    rolecall(hostile, "export", *layout, "--out", tmp_path, "--format", "csv")
    assert len(leaks()) >= 4
    said = rolecall(hostile, "export", *layout, "--out", tmp_path, "--format", "csv", "--no-text")
    assert leaks() == set() and "evaluator_raw" in said.stdout


def test_every_text_column_is_known_as_free_text_or_as_a_label(sample):
    """A new or renamed column would otherwise be exported under `--no-text`."""
    query = """select column_name from duckdb_columns()
        where schema_name = 'main' and not internal and regexp_matches(data_type, 'VARCHAR|JSON')"""
    with duckdb.connect(sample.path, read_only=True) as connection:
        marked = free_text(connection)
    assert {name for (name,) in sample.rows(query)} - set(LABELS.split()) == marked


def test_an_export_replaces_the_last_one_and_nothing_else(sample, hostile, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    rolecall(sample, "export", "--out", tmp_path, "--table", "messages")
    rolecall(hostile, "export", "--out", tmp_path, "--table", "figures")
    assert files(tmp_path) == {"notes.txt", *ABOUT, "figures.parquet"}

    (tmp_path / "messages.parquet").write_text("mine")
    said = rolecall(hostile, "export", "--out", tmp_path, "--table", "messages", status=1)
    assert "left alone" in said.stderr
    assert (tmp_path / "messages.parquet").read_text() == "mine"
    assert (tmp_path / "figures.parquet").exists()


def test_charts_spare_tables_and_tables_keep_what_was_added_to_the_metadata(sample, tmp_path):
    rolecall(sample, "export", "--out", tmp_path, "--table", "messages")
    metadata = tmp_path / "croissant.json"
    metadata.write_text(json.dumps(json.loads(metadata.read_text()) | {"version": "2"}))
    tables = files(tmp_path)
    rolecall(sample, "export", "charts", "--out", tmp_path, "--section", "team")
    assert tables < files(tmp_path)
    rolecall(sample, "export", "--out", tmp_path, "--table", "figures")
    assert files(tmp_path) ^ tables == {"messages.parquet", "figures.parquet"}
    assert json.loads(metadata.read_text())["version"] == "2"


def test_an_index_cannot_have_files_elsewhere_deleted(sample, tmp_path):
    (out := tmp_path / "out").mkdir()
    (tmp_path / "mine").touch()
    (out / "rolecall-export.json").write_text('{"files": {"../mine": {}}}')
    rolecall(sample, "export", "--out", out, status=1)
    assert (tmp_path / "mine").exists()


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--table", "cell"], 1, "cell_summary"),
        (["release-layout", "--collection", "nope"], 1, "frozen"),
        (["--db", "other.duckdb", "cells"], 2, "after `cells`"),
        (["cells", "--actor", "nope"], 1, "choose among"),
        (["cells", "--out", "rolecall.duckdb"], 2, ".md or .tex"),
        (["contrasts", "--outcome", "nope"], 1, "recovery"),
    ],
)
def test_a_slip_is_explained(sample, tmp_path, monkeypatch, arguments, status, words):
    monkeypatch.chdir(tmp_path)
    assert words in rolecall(sample, "export", *arguments, status=status).stderr
    assert files(tmp_path) == set()
