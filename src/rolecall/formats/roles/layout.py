"""The folder layout of the Roles release."""

from pathlib import Path

from rolecall.intake.format import Folders, Place

CONTROLS = {
    ("controls", "run1"): "run1",
    ("controls", "rolefree_feedback", "gemma4"): "run2",
}
FROZEN = {("raw",): "frozen", ("adjudication",): "frozen"}


def is_release_root(folder: Path) -> bool:
    return any((folder / name).is_dir() for name in ("raw", "controls", "adjudication"))


def place_of(root: Path, folders: Folders) -> Place | None:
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
                return Place(parts[n_above:start], collection)
    return None


def _shows_release(folder: Path) -> bool:
    """Whether a folder with a common name, such as `raw`, has a release's manifest or siblings."""
    siblings = [folder.parent.joinpath(*marker) for marker in CONTROLS | FROZEN]
    if any(sibling != folder and sibling.is_dir() for sibling in siblings):
        return True
    return any(folder.glob("MANIFEST*.json"))
