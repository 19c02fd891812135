"""Records what a warehouse was built from, so that an unchanged one is not built again."""

import json
from dataclasses import asdict, dataclass

import duckdb
from duckdb import DuckDBPyConnection

from rolecall.building.catalog import entries, made_by_rolecall
from rolecall.building.layout import Layout
from rolecall.building.previous import PREVIOUS


@dataclass(frozen=True)
class LastBuild:
    project_key: str
    input_key: str
    warnings: list[str]  # The data tests', which a build that runs nothing must repeat.

    @property
    def fingerprint(self) -> str:
        return f"{self.project_key}-{self.input_key}"


def stamp(staged: DuckDBPyConnection, build: LastBuild) -> None:
    # dbt leaves this column null, so a plain `dbt build` over the file takes the stamp away.
    staged.execute("update warehouse_info set build_fingerprint = ?", [build.fingerprint])


def remember(layout: Layout, build: LastBuild) -> None:
    layout.last_build.write_text(json.dumps(asdict(build)))


def recall(layout: Layout, previous: DuckDBPyConnection) -> LastBuild | None:
    """The last build, if the warehouse is still its result and has all of its tables."""
    try:
        build = LastBuild(**json.loads(layout.last_build.read_bytes()))
        stamps = previous.execute("select build_fingerprint from warehouse_info").fetchall()
        present = {entry.key for entry in entries(previous, PREVIOUS)}
        is_whole = set() < made_by_rolecall(previous, PREVIOUS) <= present
    except (OSError, ValueError, TypeError, duckdb.Error):
        return None
    return build if is_whole and stamps == [(build.fingerprint,)] else None
