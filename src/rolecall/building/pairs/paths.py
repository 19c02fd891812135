"""Builds one warehouse from two paths, each of which is one system whatever its logs call it."""

import json
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from itertools import zip_longest
from pathlib import Path

import yaml
from duckdb import DuckDBPyConnection

from rolecall.building.build import Request, build
from rolecall.building.pairs import cache
from rolecall.building.pairs.drafting import draft_missing
from rolecall.building.pairs.mappings import (
    Logs,
    find_mappings,
    joint_config,
    outside_tables,
    own_collections,
)
from rolecall.building.plan.cache import project_fingerprint
from rolecall.common.errors import RolecallError
from rolecall.common.project import find_project
from rolecall.common.terminal import Report, listed
from rolecall.formats import CONFIG_NAME
from rolecall.intake.jobs import short_hash
from rolecall.intake.memory import stamp_of
from rolecall.intake.source import printable, without_compression
from rolecall.intake.walk import SIMULATED_MARK
from rolecall.warehouse.comparing.sides import Opened, Side, read_cells, several_systems
from rolecall.warehouse.connection import open_warehouse
from rolecall.warehouse.findings import why_empty


@dataclass(frozen=True)
class Arrangement:
    """What was decided about the two paths. It holds for as long as `key` does."""

    key: str | None
    drafted: list[str]
    # For each entry of the joint `logs`: the side that it reads, and its number where it came from.
    origins: list[tuple[int, int]]
    collections: list[list[str]]  # Of each side.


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
        arrangement = _arrange(sides, given, work)
        db = save or work / cache.WAREHOUSE
        how = "save to another file, or add --force" if save and not force else None
        try:
            build(Request(find_project(), work / "logs", db, how_to_replace=how), report)
        except RolecallError as error:
            error.args = (_in_users_terms(str(error), sides, arrangement, work / "logs"),)
            raise
        with open_warehouse(db) as warehouse:
            found = [_side(warehouse, it, arrangement.collections[sides.index(it)]) for it in given]
            if set(found[0].cells) & set(found[1].cells):
                raise RolecallError(
                    f"The logs in {x} and {y} name one and the same system, so their runs cannot "
                    "be told apart; give one of them another name in its logs."
                )
            configs = dict.fromkeys(_nearby(it.config) for it in given if it.config and not config)
            read_as = [*(f"By {it}." for it in configs), *arrangement.drafted]
            read_as += _unread(warehouse)
            yield Opened(warehouse, found[0], found[1], read_as)


def _named(x: Path, y: Path) -> list[Logs]:
    """Each is called by the last part of its path in which the two differ."""
    paths = [Path(os.path.abspath(it)) for it in (x, y)]  # noqa: PTH100 (a link keeps its name)
    real = [it.resolve() for it in paths]
    if real[0] == real[1]:
        raise RolecallError(f"{x} and {y} are the same logs; name two that differ.")
    if real[0].is_relative_to(real[1]) or real[1].is_relative_to(real[0]):
        raise RolecallError(f"One of {x} and {y} lies inside the other; name two that are apart.")
    levels = zip_longest(*(reversed(it.parts) for it in paths), fillvalue="root")
    names = next(pair for pair in levels if pair[0] != pair[1])
    stems = tuple(
        Path(without_compression(name)).stem if name == it.name and it.is_file() else name
        for name, it in zip(names, paths, strict=True)
    )
    names = names if stems[0] == stems[1] else stems
    return [Logs(given, paths[n], printable(names[n])) for n, given in enumerate((x, y))]


def _arrange(sides: Sequence[Logs], x_and_y: Sequence[Logs], work: Path) -> Arrangement:
    _place(sides)
    record, folder, key = work / "arrangement.json", work / "logs", _key(sides)
    with suppress(OSError, ValueError, TypeError):
        known = Arrangement(**json.loads(record.read_bytes()))
        if key and known.key == key and (folder / CONFIG_NAME).exists():
            return known
    record.unlink(missing_ok=True)
    _link(sides, folder)
    drafted = draft_missing(x_and_y, folder)
    text = yaml.safe_dump(joint_config(*sides), sort_keys=False)
    (folder / CONFIG_NAME).write_text(text, encoding="utf-8")
    origins = [(n, number) for n, side in enumerate(sides) for number in side.entries]
    arrangement = Arrangement(key, drafted, origins, list(map(own_collections, sides)))
    record.write_text(json.dumps(asdict(arrangement)))
    return arrangement


def _place(sides: Sequence[Logs]) -> None:
    """Under its own name, unless its patterns start above it and keep the two apart anyway."""
    one, other = (side.place for side in sides)
    are_apart = not (one.is_relative_to(other) or other.is_relative_to(one))
    if are_apart and all(side.entries and side.root != side.folder for side in sides):
        return
    # Intake passes over hidden folders, and takes `gold` for the answers.
    folders = [
        re.sub(r"(?i)^[.~]|[*?{}/\\]|(?<=^gold)$|\.(?=duckdb)", "_", it.name) for it in sides
    ]
    for number, (side, folder) in enumerate(zip(sides, folders, strict=True), 1):
        side.prefix = f"{folder}-{number}/" if folders[0] == folders[1] else f"{folder}/"


def _key(sides: Sequence[Logs]) -> str | None:
    """None while a file is so fresh that it could change unseen."""
    groups = ((*it.files, *it.companions, *outside_tables(it)) for it in sides)
    files = [it for group in groups for it in group if it.exists()]
    stamps = [stamp_of(it.stat()) for it in files]
    choices = [
        (it.name, str(it.place), it.fields, it.keys, it.entries, _is_simulated(it)) for it in sides
    ]
    parts = [project_fingerprint(find_project()), ascii(choices), ascii(files), stamps]
    return short_hash(parts) if all(stamps) else None


def _link(sides: Sequence[Logs], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    links = [folder / side.place for side in sides]
    for side, link in zip(sides, links, strict=True):
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(side.path)
        for companion in side.companions:
            beside = link.parent / companion.relative_to(side.folder)
            beside.parent.mkdir(parents=True, exist_ok=True)
            beside.symlink_to(companion)
        if _is_simulated(side) and not (link / SIMULATED_MARK).exists():
            (link.parent / SIMULATED_MARK).touch()
        for table in outside_tables(side):
            copy = folder / side.prefix / table.relative_to(side.root)
            # Never through a link, into the user's own folder.
            if not any(map(copy.is_relative_to, links)):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(table, copy)


def _is_simulated(side: Logs) -> bool:
    return any(os.path.isfile(it / SIMULATED_MARK) for it in side.path.parents)  # noqa: PTH113


def _side(warehouse: DuckDBPyConnection, logs: Logs, collections: Sequence[str]) -> Side:
    is_own = "(source_file = $place or starts_with(source_file, $place || '/'))"
    place = {"place": printable(logs.prefix.rstrip("/") or str(logs.place))}
    query = f"select distinct cell_id from main.trajectories where {is_own}"
    ids = {it for (it,) in warehouse.execute(query, place).fetchall()}
    query = (
        f"select reason from main.set_aside_records where {is_own} group by 1 order by -count(*)"
    )
    reasons = [it for (it,) in warehouse.execute(query, place).fetchall()]
    if not ids:
        why = f": its records were set aside as {', '.join(reasons)}" if reasons else ""
        query = f"select note from main.source_files where {is_own} and status = 'unrecognised'"
        if not why and (
            note := warehouse.execute(f"{query} order by source_file", place).fetchone()
        ):
            why = f": {note[0]}"
        advice = why_empty(warehouse, place["place"])
        raise RolecallError(f"No run could be read from {logs.given}{why}.{advice}")
    if collections[1:] and "duplicate" in reasons:  # Its folders ran the same problems.
        raise several_systems(logs.given, collections)
    return Side(logs.name, [it for it in read_cells(warehouse) if it.cell_id in ids], logs.given)


def _unread(warehouse: DuckDBPyConnection) -> list[str]:
    """A build lists these. Any run in them is in no denominator."""
    query = "select source_file from main.source_files where status = 'unrecognised' order by 1"
    names = [it for (it,) in warehouse.execute(query).fetchall()]
    advice = "With --save, source_files.note says why."
    return [f"Not read: {listed(names, 3)}. {advice}"] if names else []


def _in_users_terms(
    message: str, sides: Sequence[Logs], arrangement: Arrangement, folder: Path
) -> str:
    if entry := re.search(r"`logs\[(\d+)\]", message):
        n_side, number = arrangement.origins[int(entry[1])]
        side = sides[n_side]
        source = _nearby(side.config) if side.config else "the draft of `rolecall init`"
        message = message.replace(entry[0], f"`logs[{number}]")
        message = message.replace(str(folder / CONFIG_NAME), f"{source}, for {side.given}")
    configs = " and ".join(dict.fromkeys(_nearby(it.config) for it in sides if it.config))
    message = message.replace(str(folder / CONFIG_NAME), configs or "the drafted mapping")
    for side in sides:
        message = message.replace(str(folder / side.place), str(side.given))
    return message.replace(str(folder), " and ".join(str(side.given) for side in sides))


def _nearby(path: Path) -> str:
    return min(str(path), os.path.relpath(path), key=len)
