"""Says how each of two paths is read, and writes one rolecall.yml that reads both.

The two are linked into one folder, since a comparison needs them in one warehouse. Patterns were
written for other folders, so they are moved with the files, and each side gets its own collection.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from rolecall import formats
from rolecall.common.errors import RolecallError
from rolecall.formats.config.files import collection_of, match
from rolecall.formats.config.loading import parse
from rolecall.formats.config.logs import Log
from rolecall.formats.config.sources import placeholders
from rolecall.formats.otel.options import Spans
from rolecall.intake.source import SourceFile
from rolecall.intake.walk import paths_under

Keys = dict[str, Any]
# How far above a path a rolecall.yml is looked for, and the folder that patterns start from.
MAX_LEVELS_ABOVE = 2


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
        self.root = self.folder

    @property
    def folder(self) -> Path:
        return self.path if self.path.is_dir() else self.path.parent

    @property
    def place(self) -> PurePosixPath:
        """Where it lies in the shared folder."""
        return PurePosixPath(self.prefix, self.path.relative_to(self.root))

    @cached_property
    def files(self) -> list[Path]:
        return list(paths_under(self.path, self.path / ".landing", formats.catalogue()))

    @property
    def companions(self) -> list[Path]:
        """A tool's summary file stands for the logs beside it."""
        if self.entries or self.path.is_dir():
            return []
        known = formats.registered().values()
        return sorted(it for format in known for it in format.companions(self.path) or ())

    def seen_from(self, root: Path) -> list[SourceFile]:
        return [SourceFile(it, it.relative_to(root).as_posix()) for it in self.files]

    def adopt(self, entries: Sequence[Keys], roots: Sequence[Path]) -> bool:
        """Takes the entries that match its files, as seen from the first root at which any does."""
        for root in roots:
            if matching := entries_for(entries, self.seen_from(root)):
                self.root, self.entries = root, matching
                return True
        return False


def entries_for(entries: Sequence[Keys], files: Sequence[SourceFile]) -> dict[int, Keys]:
    logs = [Log.model_validate(entry) for entry in entries]
    takers = {next((n for n, log in enumerate(logs) if match(log, it)), None) for it in files}
    return {
        n: entry
        for n, entry in enumerate(entries)
        if any(logs[n].shares_files(logs[taker]) for taker in takers if taker is not None)
    }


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
    for side in sides:
        if "spans" in side.keys and not side.entries:
            side.root = _root_of_spans(side)


def _root_of_spans(side: Logs) -> Path:
    """The nearest folder from which the key `spans` finds both the side's files and its tables."""
    spans = Spans.model_validate(side.keys["spans"])
    for root in _folders_above(side):
        tables = (any(_found(root, it) for it in join.files) for join in spans.join.values())
        if all(tables) and any(match(spans, it) for it in side.seen_from(root)):
            return root
    return side.root


def _found(root: Path, pattern: str) -> list[Path]:
    return sorted(root.glob(re.sub(r"\*?\{\w+\}\*?", "*", pattern)))


def _use_own(side: Logs) -> None:
    for folder in _folders_above(side):
        if formats.find_config(folder, None):
            entries, keys = _read(folder / formats.CONFIG_NAME)
            # Above the path, a mapping of other files is somebody else's.
            if side.adopt(entries, [folder]) or not entries or folder == side.path:
                side.config, side.keys = folder / formats.CONFIG_NAME, keys
                if entries and not side.entries:
                    raise _matches_nothing(side, side.config, entries)
                return


def _use_anywhere(side: Logs, config: Path, *, is_explicit: bool) -> None:
    entries, keys = _read(config)
    home = config.absolute().parent
    roots = ([home] if side.path.is_relative_to(home) else []) + _folders_above(side)
    if not side.adopt(entries, roots) and side.path.is_file() and len(entries) == 1:
        # The user named this file, so what the mapping calls its files is beside the point.
        patterns = _as_list(entries[0].get("files", ()))
        if is_explicit and not any(map(placeholders, patterns)):
            side.adopt([entries[0] | {"files": _literal(side.path.name)}], [side.folder])
    if side.entries or not entries or is_explicit:
        side.config, side.keys = config, keys


def require_match(side: Logs) -> None:
    """For logs of no known format: a mapping that the user gave must fit them."""
    if side.config and (entries := _read(side.config)[0]):
        raise _matches_nothing(side, side.config, entries)


def _matches_nothing(side: Logs, config: Path, entries: Sequence[Keys]) -> RolecallError:
    patterns = ", ".join(it for entry in entries for it in _as_list(entry.get("files", "**")))
    example = f", such as {side.seen_from(side.folder)[0].name}" if side.files else ""
    return RolecallError(
        f"In {config}, `files` ({patterns}) matches no file of {side.given}{example}: a pattern "
        "covers the whole path from that folder, or from one just above it."
    )


def _folders_above(side: Logs) -> list[Path]:
    return [side.folder, *side.folder.parents][: MAX_LEVELS_ABOVE + 1]


def _read(config: Path) -> tuple[list[Keys], Keys]:
    formats.load_config(config)  # Its faults are reported with their lines.
    keys = {key: it for key, it in (parse(config.read_bytes())[0] or {}).items() if it is not None}
    return _as_list(keys.pop("logs", ())), keys


def outside_tables(side: Logs) -> Iterator[Path]:
    """Side tables and a plan that lie beside the path, not in it."""
    tools = (side.keys.get(name, {}) for name in ("spans", "inspect", *formats.TRANSLATIONS))
    entries = [*side.entries.values(), *tools]
    joins = [join for entry in entries for join in entry.get("join", {}).values()]
    patterns = [it for join in joins for it in _as_list(join.get("files", ()))]
    for pattern in filter(None, [*patterns, side.keys.get("plan", {}).get("file")]):
        found = _found(side.root, pattern)
        if not any(it.is_relative_to(side.path) for it in found):
            yield from filter(Path.is_file, found)


def own_collections(side: Logs) -> list[str]:
    """What a build would call the collections of its mapped files, which here become one."""
    logs = [Log.model_validate(it) for it in side.entries.values() if "collection" not in it]
    files = side.seen_from(side.root)
    return sorted({collection_of(log, it) for log in logs for it in files if match(log, it)})


def joint_config(x: Logs, y: Logs) -> Keys:
    keys: Keys = _merged(_moved_keys(x), _moved_keys(y), x, y)
    logs = [
        _moved(it, side, other) for side, other in ((x, y), (y, x)) for it in side.entries.values()
    ]
    if not logs:
        keys.pop("plan", None)
    return keys | ({"logs": logs} if logs else {})


def _moved(entry: Keys, side: Logs, other: Logs) -> Keys:
    def moved(source: Keys) -> Keys:
        files, exclude = (
            [side.prefix + it.removeprefix("./") for it in _as_list(source.get(key, default))]
            for key, default in (("files", "**"), ("exclude", ()))
        )
        if not side.prefix:
            exclude.append(_literal(str(other.place)) + ("/**" if other.path.is_dir() else ""))
        return source | {"files": files, "exclude": exclude}

    collection: object = {"value": side.name}
    if (own := Log.model_validate(entry).collection) and own.value is None:
        collection = [collection, entry["collection"]]
    joins = {name: moved(join) for name, join in entry.get("join", {}).items()}
    return moved(entry) | {"collection": collection, "join": joins}


def _moved_keys(side: Logs) -> Keys:
    keys = dict(side.keys)
    if file := keys.get("plan", {}).get("file"):
        keys["plan"] = keys["plan"] | {"file": side.prefix + file}
    # A table that lies beside both sides has the rows of both.
    is_shared = any(outside_tables(side))

    def joins(section: Keys) -> Keys:
        tables = section.get("join", {}).items()
        return {"join": {name: _in_each_side(table, is_shared) for name, table in tables}}

    for name in filter(keys.get, ("inspect", *formats.TRANSLATIONS)):
        keys[name] = (
            {
                key: rule | {"path": f"**/{rule['path']}"}
                if isinstance(rule, dict) and rule.get("path")
                else rule
                for key, rule in keys[name].items()
            }
            | {"collection": {"path": "{side}/**"}}
            | joins(keys[name])
        )
    if spans := keys.get("spans"):
        keys["spans"] = _in_each_side(spans, is_shared=False) | joins(spans)
    return keys


def _in_each_side(source: Keys, is_shared: bool) -> Keys:
    """Its patterns, for the folders of both sides. Unless shared, a file belongs to its side."""
    top, keys = ("*/", {}) if is_shared else ("{side}/", {"collection": {"path": "side"}})
    files, exclude = (
        [top + it.removeprefix("./") for it in _as_list(source.get(key, default))]
        for key, default in (("files", "**"), ("exclude", ()))
    )
    return source | {"files": files, "exclude": exclude} | keys


def _merged(one: Any, other: Any, x: Logs, y: Logs, place: str = "") -> Any:
    if one == other or (x.config == y.config and place):
        return one
    if isinstance(one, dict) and isinstance(other, dict):
        shared = one.keys() & other.keys()
        both = {it: _merged(one[it], other[it], x, y, f"{place}.{it}") for it in shared}
        return one | other | both
    if isinstance(one, list) and isinstance(other, list):
        return one + [it for it in other if it not in one]
    raise RolecallError(
        f"{x.config} and {y.config} differ at `{place[1:]}`; give one for both with --config."
    )


def _as_list(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _literal(name: str) -> str:
    """A pattern has no escapes, but `?` stands for any character."""
    return re.sub(r"[*{}~]", "?", name)
