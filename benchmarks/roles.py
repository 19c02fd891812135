"""Times `rolecall build` on a simulated Roles release, beside two other ways to read it."""

import json
import math
import shutil
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import psutil

from benchmarks.measure import Measurement, measure

FIGURES = """select collection, benchmark_id, actor_model, arm, vs_collection, vs_arm, metric, value
    from figures"""
PER_CELL = """select collection, benchmark_id, actor_model, arm, count(*), avg(final_correct_prereg)
    from trajectories group by all"""
# What `pandas.read_json` needs at its peak, as a multiple of the size of the files.
PANDAS_MEMORY_FACTOR = 6


def simulate(work: Path, scale: float) -> Path:
    folder, done = work / f"scale-{scale:g}", work / f"scale-{scale:g}.written"
    if not done.exists():
        measure(sys.executable, "-m", "tools.simulate", folder, "--scale", str(scale))
        done.touch()
    return folder


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def run(folder: Path, out: Path, *, may_add: bool) -> dict[str, Measurement]:
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    db = out / "rolecall.duckdb"
    build: list[str | Path] = [sys.executable, "-m", "rolecall", "build", folder, "--db", db]
    results = {
        "plain Python": measure(sys.executable, "-m", "benchmarks.baseline", folder),
        "rolecall build, new warehouse": measure(*build),
        "rolecall build, nothing changed": measure(*build),
        "per-cell query on the warehouse": time_query(db),
    }
    require_agreement(db, results["plain Python"].output)
    if may_add:
        with added_file(folder):
            results["rolecall build, after a new file of 1%"] = measure(*build)
    if PANDAS_MEMORY_FACTOR * size_of(folder) < psutil.virtual_memory().available:
        results["pandas, loading only"] = measure(
            sys.executable, "-m", "benchmarks.pandas_load", folder
        )
    return results


@contextmanager
def added_file(folder: Path) -> Iterator[None]:
    """Meanwhile the folder has another collection, with a hundredth of its bytes."""
    largest = max(folder.rglob("*.jsonl"), key=lambda path: path.stat().st_size)
    with largest.open("rb") as file:
        lines = file.readlines(size_of(folder) // 100)
    with TemporaryDirectory(dir=folder, prefix="added-") as added:
        Path(added, "runs.jsonl").write_bytes(b"".join(lines))
        yield


def time_query(db: Path) -> Measurement:
    seconds = []
    for _ in range(5):
        # A new connection each time, so that DuckDB's own cache is cold.
        with duckdb.connect(db, read_only=True) as connection:
            started = time.perf_counter()
            connection.execute(PER_CELL).fetchall()
            seconds.append(time.perf_counter() - started)
    return Measurement(statistics.median(seconds), 0, "")


def require_agreement(db: Path, baseline_output: str) -> None:
    """A race between two programs that compute different things would say nothing."""
    with duckdb.connect(db, read_only=True) as connection:
        ours = {row[:-1]: row[-1] for row in connection.execute(FIGURES).fetchall()}
    for *key, theirs in json.loads(baseline_output):
        value = ours.get(tuple(key))
        if value is None or theirs is None:
            agree = value is theirs
        else:
            agree = math.isclose(value, theirs, rel_tol=1e-6, abs_tol=1e-300)
        if not agree:
            raise SystemExit(f"The baseline gives {theirs} for {key}, and the warehouse {value}.")
