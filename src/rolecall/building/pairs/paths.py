"""Builds one warehouse from two paths, each of which is one system whatever its logs call it."""

import json
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import zip_longest
from pathlib import Path

import yaml
from duckdb import DuckDBPyConnection

from rolecall.building.build import Request, build
from rolecall.building.origin import absolute, nearby
from rolecall.building.pairs import cache
from rolecall.building.pairs.drafting import draft_missing
from rolecall.building.pairs.mappings import (
    Keys,
    Logs,
    find_mappings,
    joint_config,
    tables_cover_other_runs,
)
from rolecall.common.errors import RolecallError
from rolecall.common.project import SIMULATED_MARK, VERSION, find_project
from rolecall.common.terminal import Report, listed
from rolecall.formats import CONFIG_NAME
from rolecall.formats.mapped import draft
from rolecall.intake.jobs import short_hash
from rolecall.intake.memory import stamp_of
from rolecall.intake.source import printable, without_compression
from rolecall.warehouse.comparing.sides import Opened, Side, read_cells, several_systems
from rolecall.warehouse.connection import open_warehouse
from rolecall.warehouse.findings import why_empty


@contextmanager
def open_paths(
    x: Path,
    y: Path,
    config: Path | None,
    fields: dict[str, str],
    save: Path | None,
    report: Report,
    *,
    force: bool = False,
) -> Iterator[Opened]:
    """The warehouse is `save`, or else lies in the cache."""
    given = _named(x, y)
    for flag, text in fields.items():
        # `a,b` is X's field and Y's, unless the comma is an expression's.
        both = re.fullmatch(r"([^,(\[]+),([^,]+)", text)
        given[0].fields[flag], given[1].fields[flag] = both.groups() if both else (text, text)
    find_mappings(given, config)
    sides = sorted(given, key=lambda side: side.path)  # So that Y against X shares the work.
    with cache.folder_for([side.path for side in sides]) as work:
        drafted = _arrange(sides, given, work, is_saved=bool(save))
        db = save or work / cache.WAREHOUSE
        how = "save to another file, or add --force" if save and not force else None
        try:
            build(Request(find_project(), work / "logs", db, how_to_replace=how), report)
        except RolecallError as error:
            error.args = (_in_users_terms(str(error), sides, work / "logs"),)
            raise
        with open_warehouse(db) as warehouse:
            found = [_side(warehouse, side) for side in given]
            if set(found[0].cells) & set(found[1].cells):
                raise RolecallError(
                    f"The logs in {x} and {y} name one and the same system, so their runs cannot "
                    "be told apart; give one of them another name in its logs."
                )
            configs = [] if config else [f"By {path}." for path in _configs(given)]
            read_as = [*configs, *drafted, *_unread(warehouse)]
            yield Opened(warehouse, found[0], found[1], read_as)


def _named(x: Path, y: Path) -> list[Logs]:
    """Each is called by the last part of its path in which the two differ."""
    paths = [absolute(x), absolute(y)]
    real = [path.resolve() for path in paths]
    if real[0] == real[1]:
        raise RolecallError(f"{x} and {y} are the same logs; name two that differ.")
    if real[0].is_relative_to(real[1]) or real[1].is_relative_to(real[0]):
        raise RolecallError(f"One of {x} and {y} lies inside the other; name two that are apart.")
    levels = zip_longest(*(reversed(path.parts) for path in paths), fillvalue="root")
    names = next(pair for pair in levels if pair[0] != pair[1])
    stems = tuple(
        Path(without_compression(name)).stem if name == path.name and path.is_file() else name
        for name, path in zip(names, paths, strict=True)
    )
    names = names if stems[0] == stems[1] else stems
    return [Logs(given, paths[n], printable(names[n])) for n, given in enumerate((x, y))]


def _arrange(
    sides: Sequence[Logs], x_and_y: Sequence[Logs], work: Path, *, is_saved: bool
) -> list[str]:
    """Makes the folder to build, unless nothing has changed. Says how any draft reads it."""
    _place(*sides)
    settings: Keys = {"baseline_path": x_and_y[0].top} if is_saved else {}
    if tables_cover_other_runs(*sides):
        settings["side_tables_cover_other_runs"] = True
    record, folder, key = work / "arrangement.json", work / "logs", _key(sides, settings)
    with suppress(OSError, ValueError, TypeError):
        known_key, entries, drafted = json.loads(record.read_bytes())
        if key and known_key == key and (folder / CONFIG_NAME).exists():
            sides[0].entries, sides[1].entries = map(dict, entries)
            return list(drafted)
    record.unlink(missing_ok=True)
    drafted = draft_missing(x_and_y)
    _link(sides, folder)
    text = yaml.safe_dump(joint_config(sides[0], sides[1], settings), sort_keys=False)
    (folder / CONFIG_NAME).write_text(text, encoding="utf-8")
    entries = [list(side.entries.items()) for side in sides]
    record.write_text(json.dumps([key, entries, drafted], default=str))
    return drafted


def _place(x: Logs, y: Logs) -> None:
    """Each under its own name, unless one mapping's patterns keep the two apart anyway."""
    if x.entries and y.entries and x.root == y.root and not y.path.is_relative_to(x.path):
        return
    # Intake passes over hidden folders, and takes `gold` for the answers.
    unusable = re.compile(r"(?i)^[.~]|[*?{}/\\]|(?<=^gold)$|\.(?=duckdb)")
    one, other = unusable.sub("_", x.name), unusable.sub("_", y.name)
    x.prefix, y.prefix = (f"{one}-1/", f"{other}-2/") if one == other else (f"{one}/", f"{other}/")


def _key(sides: Sequence[Logs], settings: Keys) -> str | None:
    """None while a file is so fresh that it could change unseen."""
    groups = ((*side.files, *side.companions, *side.tables) for side in sides)
    files = [file for group in groups for file in group if file.exists()]
    files += sorted(Path(draft.__file__).parent.glob("*.py"))  # An upgrade may guess otherwise.
    stamps = [stamp_of(file.stat()) for file in files]
    choices = [(s.name, str(s.place), s.fields, s.keys, s.entries, _is_simulated(s)) for s in sides]
    parts = [VERSION, ascii([choices, settings]), ascii(files), stamps]
    return short_hash(parts) if all(stamps) else None


def _link(sides: Sequence[Logs], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    links = [folder / side.place for side in sides]
    for side, link in zip(sides, links, strict=True):
        top = "" if sides[0].root == sides[1].root else side.prefix
        beside = {
            link.parent / file.relative_to(side.path.parent): file for file in side.companions
        }
        tables = {folder / top / table.relative_to(side.root): table for table in side.tables}
        for place, target in ({link: side.path} | beside | tables).items():
            # Never through a link, into the user's own folder.
            if set(links).isdisjoint(place.parents) and not place.is_symlink():
                place.parent.mkdir(parents=True, exist_ok=True)
                place.symlink_to(target)
        if _is_simulated(side) and not (link / SIMULATED_MARK).exists():
            (link.parent / SIMULATED_MARK).touch()


def _is_simulated(side: Logs) -> bool:
    return any(os.path.isfile(path / SIMULATED_MARK) for path in side.path.parents)  # noqa: PTH113


def _side(warehouse: DuckDBPyConnection, logs: Logs) -> Side:
    place = logs.top

    def commonest(column: str, table: str, where: str = "true") -> list[str]:
        query = f"""select {column} from main.{table}
            where {where} and (source_file = $1 or starts_with(source_file, $1 || '/'))
            group by 1 order by count(*) desc, min(source_file)"""
        return [value for (value,) in warehouse.execute(query, [place]).fetchall()]

    ids, reasons = commonest("cell_id", "trajectories"), commonest("reason", "set_aside_records")
    if not ids:
        whys = [f"its records were set aside as {', '.join(reasons)}"] if reasons else []
        whys += commonest("note", "source_files", "status = 'unrecognised'")
        fault = ": ".join([f"No run could be read from {logs.given}", *whys[:1]])
        raise RolecallError(f"{fault}.{why_empty(warehouse, place)}")
    if "duplicate" in reasons and logs.collections[1:]:  # Its folders ran the same problems.
        raise several_systems(logs.given, logs.collections)
    cells = [cell for cell in read_cells(warehouse) if cell.cell_id in ids]
    return Side(logs.name, cells, logs.given)


def _unread(warehouse: DuckDBPyConnection) -> list[str]:
    """A build lists these. Any run in them is in no denominator."""
    query = "select source_file from main.source_files where status = 'unrecognised' order by 1"
    names = [name for (name,) in warehouse.execute(query).fetchall()]
    advice = "With --save, source_files.note says why."
    return [f"Not read: {listed(names, 3)}. {advice}"] if names else []


def _in_users_terms(message: str, sides: Sequence[Logs], folder: Path) -> str:
    source = " and ".join(_configs(sides)) or "the drafted mapping"
    if entry := re.search(r"`logs\[(\d+)\]", message):
        side, number = [(side, n) for side in sides for n in side.entries][int(entry[1])]
        message = message.replace(entry[0], f"`logs[{number}]")
        source = nearby(side.config) if side.config else "the draft of `rolecall init`"
        source += f", for {side.given}"
    message = message.replace(str(folder / CONFIG_NAME), source)
    for side in sides:
        message = message.replace(str(folder / side.place), str(side.given))
    return message.replace(str(folder), " and ".join(str(side.given) for side in sides))


def _configs(sides: Sequence[Logs]) -> list[str]:
    return list(dict.fromkeys(nearby(side.config) for side in sides if side.config))
