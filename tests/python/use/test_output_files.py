"""What a command may replace, and what it leaves behind."""

import json
import shutil
import signal
import sys
import time
from pathlib import Path

import psutil
import pyarrow.parquet as pq
import pytest

from rolecall.formats import land
from support.commands import rolecall

WRITERS = {
    "paper.tex": ["export", "cells", "--out"],
    "README.md": ["export", "contrasts", "--out"],
    "card.json": ["export", "reuse-card", "--out"],
    "index.html": ["report", "--out"],
}


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("labelled")
    runs = [{"id": n, "arm": arm, "ok": arm == "b" or n < 2} for n in range(4) for arm in "ab"]
    (folder / "r.jsonl").write_text("".join(json.dumps(run) + "\n" for run in runs))
    (folder / "rolecall.yml").write_text(
        "logs: [{problem: id, arm: arm, outcome: ok}]\n"
        "arms: [{name: a, label: Solo, baseline: true}, {name: b, label: Debate}]"
    )
    return folder


@pytest.fixture(scope="module")
def labelled(build, logs):
    return build(logs)


@pytest.mark.parametrize("name", WRITERS)
def test_only_an_earlier_output_is_replaced_without_force(labelled, request, tmp_path, name):
    warehouse = request.getfixturevalue("sample") if name == "card.json" else labelled
    out = tmp_path / name
    out.write_text("my own")
    assert "--force" in rolecall(warehouse, *WRITERS[name], out, status=1).stderr
    assert out.read_text() == "my own"
    rolecall(warehouse, *WRITERS[name], out, "--force")
    rolecall(warehouse, *WRITERS[name], out)
    assert out.read_text() != "my own" and list(tmp_path.iterdir()) == [out]


@pytest.mark.parametrize(
    "command", [["export", "to-label", "--n", 2, "--out"], ["compare", "a", "b", "--html"]]
)
def test_a_warehouse_is_not_replaced_even_by_force(labelled, tmp_path, command):
    copy = Path(shutil.copy(labelled.path, tmp_path))
    assert "is a warehouse" in rolecall(labelled, *command, copy, "--force", status=1).stderr
    assert copy.read_bytes() == labelled.path.read_bytes()


@pytest.mark.parametrize("name", ["paper.tex", "README.md"])
def test_a_paper_that_starts_with_a_table_is_left_alone(labelled, tmp_path, name):
    rolecall(labelled, *WRITERS[name], tmp_path / name)
    (tmp_path / name).write_text((tmp_path / name).read_text() + "\n# Discussion\n")
    rolecall(labelled, *WRITERS[name], tmp_path / name, status=1)


def test_a_full_disk_keeps_the_earlier_table(labelled, tmp_path, monkeypatch):
    def fill_up(path, text, **_):
        path.write_bytes(text[:9].encode())
        raise OSError(28, "full")

    out = tmp_path / "t.tex"
    rolecall(labelled, "export", "cells", "--out", out)
    earlier = out.read_text()
    monkeypatch.setattr(Path, "write_text", fill_up)
    rolecall(labelled, "export", "cells", "--out", out, status=1)
    assert out.read_text() == earlier


def test_paper_tables_use_labels_and_put_the_baseline_first(labelled):
    lines = rolecall(labelled, "export", "contrasts").stdout.splitlines()
    assert any("Solo vs Debate" in line and "+50.0" in line for line in lines)
    assert "| Debate" in rolecall(labelled, "export", "cells").stdout


def test_an_export_clears_what_a_killed_one_left(labelled, tmp_path):
    (tmp_path / ".rolecall-k1ll3d_x").mkdir()
    (tmp_path / ".rolecall-k1ll3d_x/messages.csv").write_text("words")
    rolecall(labelled, "export", "--no-text", "--table", "figures", "--out", tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {
        "figures.parquet",
        "rolecall-export.json",
        "TERMS.txt",
        "croissant.json",
    }


def test_an_export_among_the_logs_is_not_read(labelled, logs, tmp_path):
    for out in (logs, logs / "share"):
        rolecall(labelled, "export", "--table", "trajectories", "--out", out)
    land(logs, tmp_path)
    assert pq.read_table(tmp_path / "files")["source_file"].to_pylist() == ["r.jsonl"]


def test_ctrl_c_ends_a_long_query(labelled):
    query = "select count(*) from range(100000000000) t(i) where hash(i) % 7 = 1"
    command = [sys.executable, "-m", "rolecall", "sql", query, "--db", labelled.path]
    with psutil.Popen(command, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)) as process:
        try:
            while process.poll() is None and process.cpu_times().user < 2:
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == 130
        finally:
            if process.poll() is None:
                process.kill()
