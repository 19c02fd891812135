"""What a warehouse was built from: so that a build can bring it up to date, does not replace one
study with another unasked, and does nothing if nothing has changed."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from rolecall.building.catalog import ORIGIN, Key, entries, has_table, made_by_rolecall
from rolecall.building.layout import Layout
from rolecall.common.errors import RolecallError
from rolecall.common.project import VERSION, find_project
from rolecall.formats import CONFIG_NAME
from rolecall.intake.jobs import short_hash
from rolecall.intake.source import printable

PAIRS = "compared"  # A folder of the cache.
# No model makes it, since plain dbt must write it whichever models are selected.
CREATE_ORIGIN = f"""
    create schema if not exists {ORIGIN.schema};
    create or replace table {ORIGIN.path} (
        folder text, config text, is_text_apart boolean, landing_key text, formats text[],
        objects text[][], awaited struct(mart_schema text, mart text, opening text)[]
    );
    comment on table {ORIGIN.path} is 'One row: the folder and mapping that this was built from, \
as paths from its own folder. The folder of the sample is null.'
"""


@dataclass(frozen=True)
class Origin:
    """Paths are absolute, with links kept: the names on the way say which collection this is."""

    folder: Path
    config: Path | None = None
    is_text_apart: bool = False

    @property
    def is_sample(self) -> bool:
        return self.folder.resolve() == sample_folder()

    @property
    def is_pair(self) -> bool:
        """Whether `compare` arranged the folder in its cache, where the next one rewrites it."""
        return self.folder.match(f"{PAIRS}/{'?' * 32}-{'?' * 32}/logs")


def sample_folder() -> Path:
    return (find_project() / "sample").resolve()


def absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its name)


def nearby(path: Path) -> str:
    """As the user would type it."""
    return min(printable(os.path.relpath(path)), printable(path), key=len)


def landing_key(layout: Layout) -> str:
    """Says which logs and mapping are landed, as these two tables are named after their rows."""
    parts = [part for table in ("files", "config") for part in layout.landing.glob(f"{table}/*")]
    return short_hash([VERSION, sorted(part.name for part in parts)])


def record(
    warehouse: DuckDBPyConnection,
    layout: Layout,
    origin: Origin,
    formats: frozenset[str],
    objects: list[Key] | None = None,
    awaited: list[dict[str, str]] | None = None,
) -> None:
    """`objects` are those that plain dbt may make, in case it never gets to list them. `awaited`
    are the marts that it has yet to make, each with the start of the comment that it will get."""
    paths = (None if origin.is_sample else origin.folder, origin.config)
    relative = [path and printable(os.path.relpath(path, layout.db.parent)) for path in paths]
    row = [*relative, origin.is_text_apart, landing_key(layout), sorted(formats), objects, awaited]
    warehouse.execute(CREATE_ORIGIN)
    warehouse.execute(f"insert into {ORIGIN.path} values (?, ?, ?, ?, ?, ?, ?)", row)


@dataclass(frozen=True)
class Held:
    """What a warehouse says of itself. One that is new, or of an earlier release, has no origin."""

    db: Path
    origin: Origin | None = None
    landing_key: str | None = None
    formats: frozenset[str] = frozenset()
    run_files: tuple[str, ...] = ()
    is_simulated: bool = False

    def came_from(self, folder: Path) -> bool:
        if self.origin:
            return self.origin.folder.resolve() == folder.resolve()
        return all((folder / name).exists() for name in self.run_files)

    @property
    def is_study(self) -> bool:
        """Whether it has runs, other than the sample's."""
        if self.origin:
            return not self.origin.is_sample
        return bool(self.run_files) and not (self.is_simulated and self.came_from(sample_folder()))

    def __str__(self) -> str:
        if self.origin and self.origin.is_pair:
            return "a comparison of two paths"
        where = nearby(self.origin.folder) if self.origin else "other logs"
        return f"the results of {where}"

    def next_origin(self, folder: Path | None, config: Path | None) -> Origin:
        """What to build from. Without a folder, that is whatever it was built from before."""
        config = config and absolute(config)
        if folder:
            return Origin(absolute(folder), config)
        if not self.origin:
            if self.is_study:
                raise RolecallError(
                    f"{self.db.name} holds a study, but does not record its folder, so it was left "
                    "alone; name the folder once, as FOLDER or in ROLECALL_DATA."
                )
            return Origin(sample_folder(), config)
        if self.origin.is_pair:
            raise RolecallError(
                f"{self.db.name} holds {self}, so it was left alone; to bring it up to date, run "
                "`rolecall compare` with --save again."
            )
        folder, config = self.origin.folder, config or self.origin.config
        work = Layout(self.db).work
        if any(
            path and path.is_relative_to(work) and not path.exists() for path in (folder, config)
        ):
            raise RolecallError(
                f"{self.db.name} was built in Python, from a frame or arguments that were kept in "
                f"{work.name}, so it was left alone; call `rolecall.build` again."
            )
        # A warehouse that was copied elsewhere may find other logs at the same relative path.
        has_logs = not self.run_files or any((folder / name).exists() for name in self.run_files)
        if self.is_study and not (folder.is_dir() and has_logs):
            raise RolecallError(
                f"{self.db.name} was built from {nearby(folder)}, where its logs no longer are, so "
                "it was left alone; name their folder, as FOLDER or in ROLECALL_DATA."
            )
        return Origin(folder, config, self.origin.is_text_apart)

    def note_on_replacing(self, folder: Path) -> list[str]:
        if not self.is_study or self.came_from(folder):
            return []
        return [f"{self.db.name} held {self}, which those of {nearby(folder)} replace."]

    def note_on_mapping(self, origin: Origin) -> list[str]:
        """To name the folder again is to name its mapping again, which is easily forgotten."""
        before = self.origin and self.origin.config
        if not before or origin.config or before == origin.folder / CONFIG_NAME:
            return []
        return [
            f"{self.db.name} was built with the mapping {nearby(before)}, which this build did not "
            "use. To keep it, add --config."
        ]


def read_held(warehouse: DuckDBPyConnection, layout: Layout) -> Held:
    files: dict[str, bool] = {}
    if has_table(warehouse, "main", "trajectories"):
        query = "select source_file, bool_and(is_simulated) from main.trajectories group by all"
        files = dict(warehouse.execute(query).fetchall())
    runs = tuple(files), all(files.values())
    query = f"select folder, config, is_text_apart, landing_key, formats from {ORIGIN.path}"
    is_recorded = has_table(warehouse, ORIGIN.schema, ORIGIN.name)
    if not (row := is_recorded and warehouse.execute(query).fetchone()):
        return Held(layout.db, None, None, frozenset(), *runs)
    folder, config = (name and absolute(layout.db.parent / name) for name in row[:2])
    origin = Origin(folder or sample_folder(), config, row[2])
    return Held(layout.db, origin, row[3], frozenset(row[4]), *runs)


@dataclass(frozen=True)
class LastBuild:
    project_key: str
    input_key: str
    # A build that runs nothing must repeat these. See `Result`.
    test_warnings: dict[str, list[str]]

    @property
    def fingerprint(self) -> str:
        return f"{self.project_key}-{self.input_key}"


def stamp(staged: DuckDBPyConnection, build: LastBuild | None) -> None:
    """Plain dbt takes the stamp away, as it may be given other variables."""
    staged.execute("update warehouse_info set build_fingerprint = ?", [build and build.fingerprint])


def remember(layout: Layout, build: LastBuild) -> None:
    layout.last_build.write_text(json.dumps(asdict(build)))


def recall(layout: Layout, previous: DuckDBPyConnection) -> LastBuild | None:
    """The last build, if the warehouse is still its result and has all of its tables."""
    try:
        build = LastBuild(**json.loads(layout.last_build.read_bytes()))
        stamps = previous.execute("select build_fingerprint from warehouse_info").fetchall()
        is_whole = set() < made_by_rolecall(previous) <= {entry.key for entry in entries(previous)}
    except (OSError, ValueError, TypeError, duckdb.Error):
        return None
    return build if is_whole and stamps == [(build.fingerprint,)] else None
