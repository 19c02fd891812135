"""Reads logs that have no mapping by the draft of `rolecall init`, if that is beyond doubt."""

from collections.abc import Sequence
from itertools import islice

from rolecall import formats
from rolecall.building.pairs.mappings import Logs
from rolecall.common.errors import RolecallError
from rolecall.formats.mapped.draft import draft_sides
from rolecall.formats.mapped.draft.entry import Doubt
from rolecall.formats.mapped.draft.samples import MAX_FILES, SNIFFED_RECORDS, sample_logs
from rolecall.intake.recognition import recognise
from rolecall.intake.source import SourceFile


class InDoubt(RolecallError):
    """The logs can be read in several ways. Each doubt has its choices."""

    def __init__(self, sides: Sequence[Logs], doubts: Sequence[Doubt]) -> None:
        folders = (side.given if side.path.is_dir() else side.given.parent for side in sides)
        commands = " and ".join(f"`rolecall init {path}`" for path in dict.fromkeys(folders))
        start = "Name the field, or write" if doubts[0].choices else "Write"
        super().__init__(f"No verdict, as it would rest on a guess. {start} a mapping: {commands}.")
        self.names, self.doubts = [side.name for side in sides], doubts


def draft_missing(sides: Sequence[Logs]) -> list[str]:
    """Gives entries to the sides that need them, and says how those read the logs."""
    drafted = [side for side in sides if not side.entries and not _has_known_format(side)]
    if not drafted and (flags := sides[0].fields.keys() - {"measure"}):
        raise RolecallError(
            f"--{min(flags)} settles a guess, but a mapping or a known format reads these logs."
        )
    for side in drafted:
        side.require_match()
    drafts = draft_sides([sample_logs(side.path, side.fields) for side in drafted])
    doubts: dict[str, Doubt] = {}
    for entry in (entry for draft in drafts for entry in draft.entries):
        doubts = entry.doubts | doubts  # What concerns both sides is noted with the first.
    if doubts:
        raise InDoubt(drafted, sorted(doubts.values(), key=lambda doubt: not doubt.choices))
    for side, draft in zip(drafted, drafts, strict=True):
        side.adopt(draft.logs, side.folders)
    said = [draft.description for draft in drafts]
    if said[1:] and said[0] == said[1]:
        return [f"{said[0][:1].upper()}{said[0][1:]}."]
    return [f"{side.name}: {text}." for side, text in zip(drafted, said, strict=True) if text]


def _has_known_format(side: Logs) -> bool:
    known = formats.catalogue()
    files = (SourceFile(own.path, side.prefix + own.name) for own in side.seen_from(side.root))
    found = (
        recognise(file, file.path.stat().st_size, known.candidates(file), SNIFFED_RECORDS)[0]
        for file in islice(files, MAX_FILES)
        if file.path.is_file()
    )
    return any(kind and kind.has_collection for kind in found)
