"""The folder layout of the Roles release, and the collection that each file belongs to."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from rolecall.intake.source import SourceFile

Folders = tuple[str, ...]

CONTROLS = {
    ("controls", "run1"): "run1",
    ("controls", "rolefree_feedback", "gemma4"): "run2",
}
FROZEN = {("raw",): "frozen", ("adjudication",): "frozen"}


@dataclass(frozen=True)
class _Place:
    release: Folders  # Where the release starts, below the user's folder.
    collection: str


def is_release_root(folder: Path) -> bool:
    return any((folder / name).is_dir() for name in ("raw", "controls", "adjudication"))


def name_collections(root: Path, files: Iterable[SourceFile]) -> dict[str, str]:
    """Each file's collection. Files of different origins never get the same name."""
    folders = {file.name: file.folders for file in files}
    places = {where: _place(root, where) for where in set(folders.values())}
    releases = {place.release for place in places.values() if place}
    names = {
        where: "/".join([*(place.release if len(releases) > 1 else ()), place.collection])
        for where, place in places.items()
        if place
    }
    taken = set(names.values())
    if () in places and not places[()]:
        names[()] = "default"
        taken.add("default")
    for where in places.keys() - names.keys():
        depth = max((len(top) for top in releases if where[: len(top)] == top), default=0)
        name = "/".join(where[: depth + 1])
        names[where] = f"./{name}" if name in taken else name
    return {name: names[where] for name, where in folders.items()}


def _place(root: Path, folders: Folders) -> _Place | None:
    parts = (*root.parts, *folders)
    n_above = len(root.parts)
    # `raw` is a common name: a release may itself be kept in one, so the innermost match counts.
    for markers in (CONTROLS, FROZEN):
        for start in reversed(range(len(parts))):
            for marker, collection in markers.items():
                end = start + len(marker)
                if parts[start:end] != marker:
                    continue
                # Above the user's folder, only the depths that the release has are believed.
                if start < n_above and len(parts) - end > (collection == "run2"):
                    continue
                is_at_top = start == n_above
                if markers is FROZEN and not is_at_top and not _shows_release(Path(*parts[:end])):
                    continue
                return _Place(parts[n_above:start], collection)
    return None


def _shows_release(folder: Path) -> bool:
    """Whether a folder with a common name, such as `raw`, has a release's manifest or siblings."""
    siblings = [folder.parent.joinpath(*marker) for marker in CONTROLS | FROZEN]
    if any(sibling != folder and sibling.is_dir() for sibling in siblings):
        return True
    return any(folder.glob("MANIFEST*.json"))
