"""`rolecall export release-layout`."""

import subprocess
import sys

import pandas as pd
import pyarrow.parquet as pq
import pytest

from support.commands import rolecall
from support.places import shared

MARTS = ["trajectories", "messages", "evaluator_calls", "enforcement_events", "adjudications"]


def test_the_files_and_widths_are_the_releases(sample, tmp_path):
    rolecall(sample, "export", "release-layout", "--out", tmp_path)
    widths = {
        str(path.relative_to(tmp_path / "data").with_suffix("")): len(pq.read_schema(path))
        for path in tmp_path.rglob("*.parquet")
    }
    core = {"trajectories": 41, "role_messages": 24, "evaluator_calls": 13}
    assert widths == core | {"enforcement_events": 24, "adjudication": 25} | {
        f"scibench/{name}": width for name, width in core.items()
    }

    runs = pd.read_parquet(tmp_path / "data/trajectories.parquet")
    assert runs.trajectory_key.is_unique and runs.trajectory_key.is_monotonic_increasing
    recovered = runs[runs.first_pass_wrong].groupby(["actor_model", "arm"]).final_correct_prereg
    expected = sample.rows("""select actor_model, arm, n_recovered from cell_summary
        where collection = 'frozen' and benchmark_id = 'omnimath2' and n_first_pass_wrong > 0""")
    assert recovered.sum().to_dict() == {(actor, arm): k for actor, arm, k in expected}


def test_a_benchmarks_name_stays_inside_the_folder(hostile, tmp_path):
    rolecall(hostile, "export", "release-layout", "--collection", "default", "--out", tmp_path)
    assert (tmp_path / "data/%2E%2E%2Fup/trajectories.parquet").exists()


def test_it_equals_the_stand_ins_tables_but_for_first_pass_wrong(build, tmp_path):
    theirs, ours = tmp_path / "theirs", tmp_path / "ours"
    script = shared("conformance", "standin.py")
    subprocess.run([sys.executable, "-B", script, theirs, "--scale", "0.02"], check=True)
    warehouse = build(theirs, only=[*MARTS, "warehouse_info", "warehouse_objects"])
    rolecall(warehouse, "export", "release-layout", "--out", ours)

    paths = sorted(theirs.glob("data/**/*.parquet"))
    assert len(paths) == 7
    n_corrected = 0
    for path in paths:
        wanted, found = pq.read_table(path), pq.read_table(ours / path.relative_to(theirs))
        assert sorted(found.column_names) == sorted(wanted.column_names)
        key = ["trajectory_key", "message_index", "call_index", "event_index"]
        wanted = wanted.sort_by([(name, "ascending") for name in key if name in found.column_names])
        for name in wanted.column_names:
            values = wanted[name].to_pylist()
            if name == "first_pass_wrong":
                corrected = [first == 0 for first in wanted["first_pass_correct"].to_pylist()]
                n_corrected += sum(a != b for a, b in zip(values, corrected, strict=True))
                values = corrected
            elif name == "chars_per_sec":
                values = pytest.approx(values)
            assert found[name].to_pylist() == values, (path, name)
            if wanted[name].null_count < len(wanted):  # Else the stand-in had no type to infer.
                assert found[name].type == wanted[name].type, (path, name)
    assert n_corrected > 0
