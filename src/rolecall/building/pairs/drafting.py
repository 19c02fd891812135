"""Reads logs that have no mapping by the draft of `rolecall init`, if that is beyond doubt."""

from collections.abc import Sequence
from pathlib import Path

from rolecall import formats
from rolecall.building.pairs.mappings import Logs, entries_for, require_match
from rolecall.common.errors import RolecallError
from rolecall.formats.mapped.draft import Draft, draft_mapping
from rolecall.formats.mapped.draft.samples import MAX_FILES, SNIFFED_RECORDS
from rolecall.intake.recognition import recognise
from rolecall.intake.source import SourceFile


def draft_missing(sides: Sequence[Logs], shared_folder: Path) -> list[str]:
    """Gives entries to the sides that need them, and says how those read the logs."""
    unmapped = [it for it in sides if not it.entries and not _has_known_format(it, shared_folder)]
    for side in unmapped:
        require_match(side)
    drafts = [(side, draft) for side in unmapped if (draft := draft_mapping(side.path))]
    # Apart, one side's scores may look like passes, or its only file like no benchmark's.
    if drafts[1:] and (_rules(drafts[0][1]) != _rules(drafts[1][1]) or drafts[0][1].doubts):
        joint = draft_mapping(shared_folder)
        if joint and not joint.doubts and _adopt_jointly(sides, joint):
            return [_sentence(joint.description)]
    for side, draft in drafts:
        if draft.doubts:
            raise RolecallError(
                f"{side.given} needs a mapping, as its fields leave a doubt. {draft.doubts[0]} "
                f"Run `rolecall init {side.given if side.path.is_dir() else side.given.parent}`, "
                "fill in the rolecall.yml that it writes, and compare again."
            )
        side.adopt(draft.logs, [side.folder])
    if len({draft.description for _, draft in drafts}) == 1 < len(drafts):
        return [_sentence(drafts[0][1].description)]
    return [f"{side.name}: {draft.description}." for side, draft in drafts]


def _has_known_format(side: Logs, shared_folder: Path) -> bool:
    known = formats.catalogue()
    for file in _as_shared(side, shared_folder)[:MAX_FILES]:
        if file.path.is_file():
            candidates = known.candidates(file)
            kind, _ = recognise(file, file.path.stat().st_size, candidates, SNIFFED_RECORDS)
            if kind and kind.has_collection:
                return True
    return False


def _adopt_jointly(sides: Sequence[Logs], draft: Draft) -> bool:
    entries = [entries_for(draft.logs, _as_shared(side, draft.folder)) for side in sides]
    if all(entries):
        for side, own in zip(sides, entries, strict=True):
            side.entries, side.starts_at_top = own, True
    return all(entries)


def _as_shared(side: Logs, shared_folder: Path) -> list[SourceFile]:
    names = (side.prefix + file.name for file in side.seen_from(side.root))
    return [SourceFile(shared_folder / name, name) for name in names]


def _rules(draft: Draft) -> list[dict[str, object]]:
    return [{k: v for k, v in it.items() if k not in ("files", "exclude")} for it in draft.logs]


def _sentence(description: str) -> str:
    return f"{description[:1].upper()}{description[1:]}."
