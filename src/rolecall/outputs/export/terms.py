"""The terms that travel with an export: each source's own, and never one licence for all."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from duckdb import DuckDBPyConnection

from rolecall.common.terminal import visible
from rolecall.outputs.files import Index
from rolecall.warehouse.rows import Row, records

TERMS = "TERMS.txt"

_LABELS = {
    "licence": "Licence",
    "credit": "Credit",
    "url": "Source",
    "conditions": "Conditions",
    "use_policy": "Use",
    "stated_in": "Stated in",
}
_REAL_BENCHMARKS = (
    "select distinct benchmark_id from trajectories where not is_simulated order by 1"
)


@dataclass(frozen=True)
class Terms:
    parts: list[Row]  # Of `data_terms`.
    unstated: list[str]  # Benchmarks whose runs are real, and have no row there.
    is_recorded: bool  # An earlier release recorded no terms.
    has_real_runs: bool


def read_terms(warehouse: DuckDBPyConnection) -> Terms:
    # A warehouse of an earlier release has no such table, or has a user's own of that name.
    listed = records(warehouse, "from reference.warehouse_objects where object_name = 'data_terms'")
    parts = records(warehouse, "from main.data_terms") if listed else []
    stated = {part["benchmark_id"] for part in parts}
    benchmarks = warehouse.execute(_REAL_BENCHMARKS).fetchall()
    unstated = [name for (name,) in benchmarks if name not in stated]
    return Terms(parts, unstated, bool(listed), bool(benchmarks))


def write_terms(terms: Terms, folder: Path, index: Index) -> None:
    lines = ["No one licence covers this export. Each part keeps the terms of its source."]
    for part in terms.parts:
        lines += ["", f"For {part['covers']}:"]
        lines += [f"  {label}: {part[key]}" for key, label in _LABELS.items() if part[key]]
        if part["notice"]:
            name = f"LICENSES/{PurePosixPath(part['notice_file']).name}"
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(part["notice"], encoding="utf-8", newline="")
            index[name] = {"description": f"The notice for {part['covers']}."}
            lines.append(f"  Notice: {name}")
        elif part["benchmark_id"]:
            lines.append("  Notice: none was among the files. Take it from the source.")
    if terms.unstated:
        lines += [
            "",
            f"The warehouse records no licence for these benchmarks: {', '.join(terms.unstated)}.",
            "None is implied. Check their terms, and the models' providers', before you share.",
        ]
    if not terms.has_real_runs:
        lines += ["", "The runs are simulated. They hold nothing of the benchmarks that they name."]
    if not terms.is_recorded:
        lines += [
            "",
            "An earlier release built this warehouse, and recorded no terms, not even those of the",
            "published figures in it. Build it again, and export again, to list them.",
        ]
    (folder / TERMS).write_text("".join(visible(it) + "\n" for it in lines), encoding="utf-8")
    index[TERMS] = {"description": "The licence, credit and notice of each source."}
