"""Says how each of two paths is read, and writes one rolecall.yml that reads both.

The two are linked into one folder, since a comparison needs them in one warehouse. Patterns were
written for other folders, so they are moved with the files, and each side gets its own collection.
"""

import filecmp
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from rolecall import formats
from rolecall.common.errors import RolecallError
from rolecall.formats.config.files import collection_of, match
from rolecall.formats.config.loading import parse
from rolecall.formats.config.logs import Log
from rolecall.formats.config.model import one_or_more
from rolecall.formats.otel.options import Spans
from rolecall.intake.source import SourceFile, printable
from rolecall.intake.walk import paths_under

Keys = dict[str, Any]
# How far above a path a rolecall.yml is looked for, and the folder that patterns start from.
MAX_LEVELS_ABOVE = 2
TOOLS = ("spans", *formats.TRANSLATIONS)


@dataclass
class Logs:
    """One side's logs."""

    given: Path  # As the user wrote it.
    path: Path  # Absolute.
    name: str
    fields: dict[str, str] = field(default_factory=dict)  # By the flag that named them.
    config: Path | None = None
    keys: Keys = field(default_factory=dict)  # Of that file, less `logs`.
    entries: dict[int, Keys] = field(default_factory=dict)  # Those of `logs` that take its files.
    root: Path = field(init=False)  # Their patterns start here.
    prefix: str = ""  # Where `root` lies in the shared folder.

    def __post_init__(self) -> None:
        self.root = self.folders[0]

    @property
    def folders(self) -> list[Path]:
        """Its own, and those above."""
        own = self.path if self.path.is_dir() else self.path.parent
        return [own, *own.parents[:MAX_LEVELS_ABOVE]]

    @property
    def place(self) -> PurePosixPath:
        """Where it lies in the shared folder."""
        return PurePosixPath(self.prefix, self.path.relative_to(self.root))

    @property
    def top(self) -> str:
        """What every `source_file` of its own starts with."""
        return printable(self.prefix.rstrip("/") or str(self.place))

    @cached_property
    def files(self) -> list[Path]:
        return list(paths_under(self.path, self.path / ".landing", formats.catalogue()))

    @property
    def companions(self) -> list[Path]:
        """A tool's summary file stands for the logs beside it."""
        known = () if self.entries or self.path.is_dir() else formats.registered().values()
        return sorted(file for format in known for file in format.companions(self.path) or ())

    @property
    def tables(self) -> list[Path]:
        """The side tables, the plan and the gold answers that lie beside the path, not in it."""
        tables = _tables(self.keys, list(self.entries.values()))
        if any("answers" in entry and "gold" not in entry for entry in self.entries.values()):
            tables.append({"files": "gold/**/*"})
        return [file for table in tables for file in self.beside(table)]

    @property
    def collections(self) -> list[str]:
        """What a build would call the collections of its mapped files, which here become one."""
        logs = [Log.model_validate(e) for e in self.entries.values() if "collection" not in e]
        files = self.seen_from(self.root)
        return sorted({collection_of(log, f) for log in logs for f in files if match(log, f)})

    def beside(self, table: Keys) -> list[Path]:
        found = _found(self.root, table)
        return [] if any(file.is_relative_to(self.path) for file in found) else found

    def seen_from(self, root: Path) -> list[SourceFile]:
        return [SourceFile(file, file.relative_to(root).as_posix()) for file in self.files]

    def adopt(self, entries: Sequence[Keys], roots: Sequence[Path]) -> bool:
        """Takes the entries that match its files, as seen from the first root at which any does."""
        logs = [Log.model_validate(entry) for entry in entries]
        for root in roots:
            files = self.seen_from(root)
            takers = {next((n for n, log in enumerate(logs) if match(log, f)), -1) for f in files}
            for number, log in enumerate(logs):
                if any(log.shares_files(logs[taker]) for taker in takers - {-1}):
                    self.root, self.entries[number] = root, entries[number]
            if self.entries:
                return True
        return False

    def require_match(self) -> None:
        """For logs of no known format: a mapping that is meant for them must fit them."""
        if self.config and not self.entries and (entries := _read(self.config)[0]):
            patterns = ", ".join(pattern for entry in entries for pattern in _patterns(entry))
            example = f", such as {self.seen_from(self.folders[0])[0].name}" if self.files else ""
            raise RolecallError(
                f"In {self.config}, `files` ({patterns}) matches no file of {self.given}{example}: "
                "a pattern covers the whole path from that folder, or from one just above it."
            )


def find_mappings(sides: Sequence[Logs], config: Path | None) -> None:
    """From --config, else a side's own rolecall.yml, else the other side's."""
    for side in sides:
        if config:
            _use_anywhere(side, config, is_explicit=True)
        else:
            _use_own(side)
    for side, other in (sides, reversed(sides)):
        if other.config and not side.config:
            _use_anywhere(side, other.config, is_explicit=False)
        if side.config and not side.entries:
            roots = _tables_first(side.folders, side.keys, [])
            spans = Spans.model_validate(side.keys["spans"]) if "spans" in side.keys else None
            fit = (r for r in roots if not spans or any(match(spans, f) for f in side.seen_from(r)))
            side.root = next(fit, side.root)


def _use_own(side: Logs) -> None:
    for folder in (folder for folder in side.folders if formats.find_config(folder, None)):
        entries, keys = _read(folder / formats.CONFIG_NAME)
        # Above the path, a mapping of other files is somebody else's.
        if side.adopt(entries, [folder]) or not entries or folder == side.path:
            side.config, side.keys = folder / formats.CONFIG_NAME, keys
            side.require_match()
            return


def _use_anywhere(side: Logs, config: Path, *, is_explicit: bool) -> None:
    entries, keys = _read(config)
    home = config.absolute().parent
    roots = ([home] if side.path.is_relative_to(home) else []) + side.folders
    roots = _tables_first(roots, keys, entries)
    is_one_file = side.path.is_file() and len(entries) == 1 and "{" not in str(_patterns(*entries))
    # The user named this file, so what the mapping calls its files is beside the point.
    if not side.adopt(entries, roots) and is_explicit and is_one_file:
        side.adopt([entries[0] | {"files": _literal(side.path.name)}], side.folders)
    if side.entries or not entries or is_explicit:
        side.config, side.keys = config, keys


def _read(config: Path) -> tuple[list[Keys], Keys]:
    formats.load_config(config)  # Its faults are reported with their lines.
    parsed = parse(config.read_bytes())[0] or {}
    keys = {key: value for key, value in parsed.items() if value is not None}
    return one_or_more(keys.pop("logs", ())), keys


def _tables(keys: Keys, entries: Sequence[Keys]) -> list[Keys]:
    """Each `join`, and the plan."""
    sections = [*entries, *(keys.get(name, {}) for name in TOOLS)]
    plan = [{"files": file}] if (file := keys.get("plan", {}).get("file")) else []
    return [table for section in sections for table in section.get("join", {}).values()] + plan


def _tables_first(roots: Sequence[Path], keys: Keys, entries: Sequence[Keys]) -> list[Path]:
    """With those in front from which the side tables are found."""
    tables = _tables(keys, entries)
    first = next((root for root in roots if all(_found(root, table) for table in tables)), None)
    return [first, *roots] if first else list(roots)


def _found(root: Path, table: Keys) -> list[Path]:
    globs = (re.sub(r"\*?\{\w+\}\*?", "*", pattern) for pattern in _patterns(table))
    return sorted(file for glob in globs for file in root.glob(glob) if file.is_file())


def joint_config(x: Logs, y: Logs, settings: Keys) -> Keys:
    keys: Keys = _merged(_moved_keys(x, y), _moved_keys(y, x), x, y)
    if settings:
        keys["settings"] = keys.get("settings", {}) | settings
    both = ((x, y), (y, x))
    logs = [_moved(entry, side, other) for side, other in both for entry in side.entries.values()]
    if not logs:
        keys.pop("plan", None)
    return keys | ({"logs": logs} if logs else {})


def tables_cover_other_runs(x: Logs, y: Logs) -> bool:
    """Each side has a copy of one table, or the table lies beside more systems than these two."""
    if x.root != y.root:
        tables = _tables(x.keys, list(x.entries.values()))
        pairs = (zip(_found(x.root, t), _found(y.root, t), strict=False) for t in tables)
        return any(filecmp.cmp(*pair) for found in pairs for pair in found)
    fork = Path(os.path.commonpath([x.path, y.path]))
    own, known = fork / x.path.relative_to(fork).parts[0], (x.path, y.path, *x.tables)
    return bool(x.tables) and any(
        path.is_dir() if own.is_dir() else path.suffix == own.suffix
        for path in fork.glob("[!.]*")
        if ".duckdb" not in path.name and not any(k.is_relative_to(path) for k in known)
    )


def _is_shared(table: Keys, side: Logs, other: Logs) -> bool:
    """A table beside both sides has the rows of both. It is read once, at the folder's top."""
    return side.root == other.root and bool(side.beside(table))


def _moved(entry: Keys, side: Logs, other: Logs) -> Keys:
    moved = _under(side.prefix, entry)
    if not side.prefix:
        moved["exclude"].append(_literal(str(other.place)) + ("/**" if other.path.is_dir() else ""))
    collection: object = {"value": side.name}
    if (own := Log.model_validate(entry).collection) and own.value is None:
        collection = [collection, entry["collection"]]
    joins = {
        name: table if _is_shared(table, side, other) else _under(side.prefix, table)
        for name, table in entry.get("join", {}).items()
    }
    if "plan" in side.keys or any("collection" in table for table in joins.values()):
        logged = [entry["collection"]] if own else [{"value": name} for name in side.collections]
        moved |= {"logged_collection": logged[0]} if len(logged) == 1 else {}
    return moved | {"collection": collection, "join": joins}


def _moved_keys(side: Logs, other: Logs) -> Keys:
    keys = dict(side.keys)
    file = keys.get("plan", {}).get("file")
    if file and not _is_shared({"files": file}, side, other):
        keys["plan"] = keys["plan"] | {"file": side.prefix + file}
    for name in filter(keys.get, TOOLS):
        joins = {
            name: table if _is_shared(table, side, other) else _in_each_side(table)
            for name, table in keys[name].get("join", {}).items()
        }
        moved = _in_each_side(keys[name]) if name == "spans" else _at_any_depth(keys[name])
        keys[name] = moved | {"join": joins}
    return keys


def _at_any_depth(naming: Keys) -> Keys:
    """A tool's rules for names, of which some read the path."""
    rules = {key: rule for key, rule in naming.items() if isinstance(rule, dict)}
    moved = {
        k: rule | {"path": f"**/{rule['path']}"} for k, rule in rules.items() if "path" in rule
    }
    return naming | moved | {"collection": {"path": "{side}/**"}}


def _in_each_side(source: Keys) -> Keys:
    """A file belongs to the side that holds it, unless its rows name their runs outright."""
    if "trajectory_id" in source:
        return _under("*/", source)
    return _under("{side}/", source) | {"collection": {"path": "side"}}


def _under(folder: str, source: Keys) -> Keys:
    both = {"files": _patterns(source), "exclude": one_or_more(source.get("exclude", ()))}
    return source | {key: [folder + p.removeprefix("./") for p in both[key]] for key in both}


def _merged(one: Any, other: Any, x: Logs, y: Logs, place: str = "") -> Any:
    if one == other or (x.config == y.config and place):
        return one
    if isinstance(one, dict) and isinstance(other, dict):
        shared = one.keys() & other.keys()
        both = {key: _merged(one[key], other[key], x, y, f"{place}.{key}") for key in shared}
        return one | other | both
    if isinstance(one, list) and isinstance(other, list):
        return one + [item for item in other if item not in one]
    raise RolecallError(
        f"{x.config} and {y.config} differ at `{place[1:]}`; give one for both with --config."
    )


def _patterns(source: Keys) -> list[str]:
    return one_or_more(source.get("files", "**"))


def _literal(name: str) -> str:
    """A pattern has no escapes, but `?` stands for any character."""
    return re.sub(r"[*{}~]", "?", name)
