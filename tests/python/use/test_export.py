"""`rolecall export`: the marts as files."""

import json
import shutil

import duckdb
import pyarrow.parquet as pq
import pytest

from rolecall.warehouse.marts import FREE_TEXT
from support.commands import rolecall
from support.hostile_logs import CANARY
from support.replay import Warehouse


def files(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def test_every_mart_is_written_as_it_is_and_no_other_table(sample, tmp_path):
    mine = Warehouse(sample.project, shutil.copy(sample.path, tmp_path / "mine.duckdb"))
    with duckdb.connect(mine.path) as connection:
        connection.execute("create table private_notes as select 1")
    out = tmp_path / "it's [here]"
    assert "SIMULATED" in rolecall(mine, "export", "--out", out).stdout

    names = [node["alias"] for node in sample.project.tables() if node["schema"] == "main"]
    assert files(out) == {"rolecall-export.json", "SIMULATED.md", *(f"{n}.parquet" for n in names)}
    index = json.loads((out / "rolecall-export.json").read_text())["files"]
    with duckdb.connect(sample.path, read_only=True) as connection:
        for name in names:
            written = pq.read_table(out / f"{name}.parquet")
            stored = connection.sql(f"from {name}").to_arrow_table()
            assert written.to_pylist() == stored.to_pylist(), name
            assert index[f"{name}.parquet"]["rows"] == stored.num_rows
    assert index["messages.parquet"]["columns"]["text"]["description"]
    assert b"simulated" in pq.read_metadata(out / "figures.parquet").metadata


@pytest.mark.parametrize("layout", [[], ["--release-layout", "--collection", "default"]])
def test_without_text_no_word_of_a_model_is_left(hostile, tmp_path, layout):
    def leaks():
        return {
            name for name in files(tmp_path) if CANARY.encode() in (tmp_path / name).read_bytes()
        }

    rolecall(hostile, "export", "--out", tmp_path, "--format", "csv", *layout)
    assert len(leaks()) >= 4
    said = rolecall(hostile, "export", "--out", tmp_path, "--format", "csv", "--no-text", *layout)
    assert leaks() == set() and "evaluator_raw" in said.stdout


def test_every_free_text_column_still_exists(sample):
    """After a rename, the column would be exported."""
    columns = sample.rows("select column_name from duckdb_columns() where schema_name = 'main'")
    assert {name for (name,) in columns} >= FREE_TEXT


def test_an_export_replaces_the_last_one_and_nothing_else(sample, hostile, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    rolecall(sample, "export", "--out", tmp_path, "--table", "messages")
    rolecall(hostile, "export", "--out", tmp_path, "--table", "figures")
    assert files(tmp_path) == {"notes.txt", "rolecall-export.json", "figures.parquet"}

    (tmp_path / "messages.parquet").write_text("mine")
    said = rolecall(hostile, "export", "--out", tmp_path, "--table", "messages", status=1)
    assert "left alone" in said.stderr
    assert (tmp_path / "messages.parquet").read_text() == "mine"
    assert (tmp_path / "figures.parquet").exists()


def test_an_index_cannot_have_files_elsewhere_deleted(sample, tmp_path):
    (out := tmp_path / "out").mkdir()
    (tmp_path / "mine").touch()
    (out / "rolecall-export.json").write_text('{"files": {"../mine": {}}}')
    rolecall(sample, "export", "--out", out, status=1)
    assert (tmp_path / "mine").exists()


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--table", "cells"], 1, "cell_summary"),
        (["--collection", "frozen"], 2, "--release-layout"),
        (["--release-layout", "--table", "messages"], 2, "no --table"),
        (["--release-layout", "--collection", "nope"], 1, "frozen"),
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
