"""A second run does only what is needed, and ends as a first run would."""

import json
import os
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from filelock import FileLock

from intake.landed import line, lines
from rolecall.common.errors import RolecallError
from rolecall.formats import catalogue
from rolecall.formats.mapped import joins
from rolecall.intake import jobs, memory
from support.span_traces import chat, otlp, span


def counts(result):
    return result.n_files_landed, result.n_files_reused


def test_every_table_has_a_typed_file(bench):
    bench.land({"a.jsonl": line(messages=[{}]) + b"?\n"})
    for table, columns in catalogue().tables.items():
        schemas = {pq.read_schema(part) for part in (bench.landing / table).iterdir()}
        assert schemas == {pa.schema(columns)}


def test_added_changed_and_removed_files_give_a_clean_landing(bench, tmp_path):
    first = bench.land({name: line(messages=[1]) for name in ("a.json", "b.json", "c.json")})
    (bench.folder / "a.json").unlink()
    (bench.landing / "roles_traces/stray.parquet").write_text("?")
    (bench.landing / ".staging/roles_traces").mkdir(parents=True)
    (bench.landing / ".staging/roles_traces/half").write_text("?")
    second = bench.land({"b.json": lines(2), "d.json": line()})
    assert (counts(first), counts(second)) == ((3, 0), (2, 1))
    updated = bench.snapshot()
    bench.landing = tmp_path / "clean"
    assert bench.land().fingerprint == second.fingerprint != first.fingerprint
    assert bench.snapshot() == updated


def test_the_fingerprint_follows_content_and_settings_only(bench, tmp_path):
    first = bench.land({"a.jsonl": line()})
    again = bench.land({"a.jsonl": line(), "README.md": "hello"})
    assert (again.fingerprint, counts(again)) == (first.fingerprint, (0, 1))
    (tmp_path / "other.yml").write_text("settings: {slow_chars_per_sec: 3}")
    results = [
        first,
        bench.land(verify=False),
        bench.land({"rolecall.yml": "settings: {slow_chars_per_sec: 1}"}),
        bench.land({"rolecall.yml": "settings: {slow_chars_per_sec: 2}"}),
        bench.land(config=tmp_path / "other.yml"),
        bench.land({"SIMULATED.md": ""}),
    ]
    assert len({result.fingerprint for result in results}) == len(results)
    with pytest.raises(RolecallError, match=r"absent\.yml cannot be read"):
        bench.land(config=tmp_path / "absent.yml")


def test_a_settled_file_is_not_opened_again(bench, monkeypatch):
    monkeypatch.setattr(memory, "CLOCK_TICK_NS", 0)
    bench.land({"a.jsonl": line(), "other.json": "{}"})
    monkeypatch.setattr(jobs, "Stream", None)
    assert counts(bench.land()) == (0, 1)


def test_a_fresh_file_is_not_trusted_by_its_times(bench):
    bench.write({"a.jsonl": line()})
    assert memory.stamp_of((bench.folder / "a.jsonl").stat()) is None


def test_an_edit_that_keeps_size_and_time_is_noticed(bench, monkeypatch):
    monkeypatch.setattr(memory, "CLOCK_TICK_NS", 0)
    for correct in (0, 1):
        bench.write({"a.jsonl": line(correct=correct)})
        os.utime(bench.folder / "a.jsonl", (1, 1))
        bench.land()
        assert bench.records()[0]["correct"] == correct


def test_a_new_intake_version_lands_again(bench, monkeypatch):
    first = bench.land({"a.jsonl": line()})
    monkeypatch.setattr(jobs, "INTAKE_VERSION", -1)
    second = bench.land()
    assert counts(second) == (1, 0)
    assert second.fingerprint != first.fingerprint


@pytest.mark.parametrize("pattern", ["*/*.parquet", memory.MEMORY_FILE])
def test_a_damaged_landing_is_mended(bench, pattern):
    bench.land({"a.jsonl": line()})
    before = bench.snapshot()
    for path in bench.landing.glob(pattern):
        path.write_text("[1]")
    bench.land()
    assert bench.snapshot() == before


def test_two_runs_cannot_share_a_landing(bench):
    bench.land({"a.jsonl": line()})
    with FileLock(bench.landing / ".lock"), pytest.raises(RolecallError, match="Another build"):
        bench.land()


def test_a_small_folder_pays_for_no_heavy_import(bench):
    bench.write({"a.jsonl": line()})
    script = """
import pathlib, sys
from rolecall.formats import land
land(*map(pathlib.Path, sys.argv[1:]))
print(*{"pyarrow", "dbt", "duckdb", "loky", "pandas", "pydantic"} & set(sys.modules))
"""
    command = [sys.executable, "-c", script, bench.folder, bench.landing]
    first, again = (subprocess.check_output(command, text=True).split() for _ in range(2))
    assert (first, again) == (["pyarrow"], [])


def test_a_table_that_only_an_earlier_release_had_is_removed(bench):
    bench.land({"a.json": line()})
    (bench.landing / "former").mkdir()
    for name in ("empty-0.parquet", "text.parquet"):
        (bench.landing / "former" / name).touch()
    bench.land()
    assert not (bench.landing / "former").exists()


def test_a_file_that_only_its_neighbour_explains_is_read_when_that_arrives(bench):
    root, call = span("a", "root", None, 0, 60), span("a", "call", "root", 1, 2, chat(10))
    bench.land({"roots.json": json.dumps(otlp([root])), "other/a.jsonl": line()})
    assert bench.files("status")["roots.json"] == "unrecognised"
    bench.land({"calls.json": json.dumps(otlp([call]))})
    assert set(bench.files("status").values()) == {"read"}


def test_a_side_table_that_is_rewritten_while_it_is_read_is_refused(bench, monkeypatch):
    hash_of = joins._digest

    def hash_and_cut(file):
        digest = hash_of(file)
        file.path.write_text("id,ok\n")
        return digest

    monkeypatch.setattr(joins, "_digest", hash_and_cut)
    mapping = "logs: {files: a.jsonl, problem: id, outcome: j.ok, join: {j: %s}}"
    files = {"rolecall.yml": mapping % "{files: j.csv, problem: id}", "j.csv": "id,ok\n7,1\n"}
    with pytest.raises(RolecallError, match=r"j\.csv was rewritten while it was read"):
        bench.land(files | {"a.jsonl": '{"id": 7}\n'})
