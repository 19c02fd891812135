"""The terms that travel with an export: each source's own, and never one licence for all."""

from pathlib import Path, PurePosixPath

from duckdb import DuckDBPyConnection

from rolecall.common.terminal import visible
from rolecall.outputs.files import Index
from rolecall.warehouse.rows import Row, first_column, records

TERMS = "TERMS.txt"

_LABELS = {
    "licence": "Licence",
    "credit": "Credit",
    "url": "Source",
    "conditions": "Conditions",
    "use_policy": "Use",
    "stated_in": "Stated in",
}
_REAL_BENCHMARKS = "select distinct benchmark_id from trajectories where not is_simulated"


def write_terms(warehouse: DuckDBPyConnection, folder: Path, index: Index) -> list[Row]:
    """Gives the rows of `data_terms` that it wrote out."""
    parts = records(warehouse, "from main.data_terms")
    benchmarks = first_column(warehouse, _REAL_BENCHMARKS)
    unstated = sorted(set(benchmarks) - {part["benchmark_id"] for part in parts})
    lines = ["No one licence covers this export. Each part keeps the terms of its source."]
    for part in parts:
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
    if unstated:
        lines += [
            "",
            f"The warehouse records no licence for these benchmarks: {', '.join(unstated)}.",
            "None is implied. Check their terms, and the models' providers', before you share.",
        ]
    if not benchmarks:
        lines += ["", "The runs are simulated. They hold nothing of the benchmarks that they name."]
    if not records(warehouse, "from reference.warehouse_objects where object_name = 'data_terms'"):
        lines += [
            "",
            "An earlier release built this warehouse, and recorded no terms, not even those of the",
            "published figures in it. Build it again, and export again, to list them.",
        ]
    (folder / TERMS).write_text("".join(visible(line) + "\n" for line in lines), encoding="utf-8")
    index[TERMS] = {"description": "The licence, credit and notice of each source."}
    return parts
