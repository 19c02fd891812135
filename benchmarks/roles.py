"""Times `rolecall build` on a simulated Roles release, beside a plain script."""

import json
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from benchmarks.measure import ROLECALL, Row, measure, race

FIGURES = """select collection, benchmark_id, actor_model, arm, vs_collection, vs_arm, metric, value
    from figures"""
SCRIPT = "The plain script"


def simulate(work: Path, scale: float) -> Path:
    folder, done = work / f"scale-{scale:g}", work / f"scale-{scale:g}.written"
    if not done.exists():
        measure(sys.executable, "-m", "tools.simulate", folder, "--scale", str(scale))
        done.touch()
    return folder


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def rows(work: Path, scale: float) -> Iterator[Row]:
    folder, db = simulate(work, scale), work / "out/rolecall.duckdb"
    build = [*ROLECALL, "build", folder, "--db", db]
    script, first = race([[sys.executable, "-m", "benchmarks.baseline", folder], build], db.parent)
    require_agreement(db, script.output)
    yield Row(f"`build`: {size_of(folder) / 1e6:,.0f} MB of Roles traces", first, SCRIPT, script)
    yield Row("Again, with nothing changed", measure(*build), "Its first build", first)
    with added_file(folder):
        yield Row("Again, after a new file of 1%", measure(*build), "Its first build", first)


@contextmanager
def added_file(folder: Path) -> Iterator[None]:
    """Meanwhile the folder has another collection, with a hundredth of its bytes."""
    largest = max(folder.rglob("*.jsonl"), key=lambda path: path.stat().st_size)
    with largest.open("rb") as file:
        lines = file.readlines(size_of(folder) // 100)
    with TemporaryDirectory(dir=folder, prefix="added-") as added:
        Path(added, "runs.jsonl").write_bytes(b"".join(lines))
        yield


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
