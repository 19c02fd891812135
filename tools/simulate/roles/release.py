"""Lays a simulated campaign out as the Roles release is laid out."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from tools.simulate.roles.adjudication import write_adjudication
from tools.simulate.roles.campaign import Campaign
from tools.simulate.roles.defects import ALL_DEFECTS, Defect
from tools.simulate.roles.design import CELLS, FOLDERS, SAMPLE_PROBLEMS, SAMPLE_SEED, SCIBENCH, Cell
from tools.simulate.roles.files import write_gold, write_jsonl, write_manifest

_MARKER = "SIMULATED.md"
_NOTICE = """\
# Simulated data

No model wrote any of this. Every message, verdict and vote comes from templates and seeded random
draws, and the models and problems are invented. The effects and defects were put there on purpose,
so no number computed from these files says anything about a real model.

`python -m tools.simulate FOLDER` makes such a folder; `--help` lists the options.
rolecall labels everything below this file as simulated.
"""
# The repeated run has a gzip shard to itself, so a script that reads `*.jsonl` and knows nothing
# of duplicates still gets the right figures, and can serve as a check on the warehouse.
_REPEAT_SHARD = "resumed_shard.jsonl.gz"


def write_roles_release(
    folder: Path | str,
    *,
    problems: int = SAMPLE_PROBLEMS,
    seed: int = SAMPLE_SEED,
    defects: Iterable[Defect] = ALL_DEFECTS,
    message_chars: int = 0,
) -> int:
    """Write a simulated release, and return the number of runs in it.

    `problems` is the size of the largest cells; there are about nine runs for each. From 12 on,
    every defect asked for is there to count, and from about 48 on the effects are significant.
    `message_chars` is the mean length of the padding before each message. It changes no outcome.
    """
    if problems < 1 or message_chars < 0:
        raise ValueError("problems must be at least 1, and message_chars at least 0")
    campaign = Campaign(problems, seed, defects, message_chars)
    root = Path(folder)
    _claim(root)
    for manifest in dict.fromkeys(map(_manifest_of, CELLS)):
        cells = [cell for cell in CELLS if _manifest_of(cell) == manifest]
        _write_traces(root / manifest, cells, campaign, problems)
    write_adjudication(root / "adjudication", campaign.to_adjudicate, seed, campaign.planter)
    write_gold(root / "gold/answers.csv", campaign.problems)
    return sum(cell.size(problems) for cell in CELLS)


def _claim(root: Path) -> None:
    """Mark the folder as simulated. Real traces have the same names, so never write over any."""
    if root.is_dir() and any(root.iterdir()) and not (root / _MARKER).exists():
        raise FileExistsError(f"{root} is not empty and has no {_MARKER}. Choose a new folder.")
    root.mkdir(parents=True, exist_ok=True)
    (root / _MARKER).write_bytes(_NOTICE.encode())


def _manifest_of(cell: Cell) -> str:
    separate = cell.collection == "frozen" and cell.benchmark == SCIBENCH
    return f"{FOLDERS[cell.collection]}/MANIFEST{'_SCIBENCH' if separate else ''}.json"


def _write_traces(manifest: Path, cells: list[Cell], campaign: Campaign, problems: int) -> None:
    folder, collection = manifest.parent, cells[0].collection
    files = {
        name: write_jsonl(folder / name, campaign.records(group))
        for name, group in groupby(cells, key=lambda cell: cell.file)
    }
    if collection == "run1":
        (folder / _REPEAT_SHARD).unlink(missing_ok=True)  # An earlier simulation may have left it.
        if campaign.to_repeat:
            files[_REPEAT_SHARD] = write_jsonl(folder / _REPEAT_SHARD, campaign.to_repeat)
    planned = {f"{cell.actor.name}|{cell.arm.code}": cell.size(problems) for cell in cells}
    write_manifest(manifest, files, planned if collection == "frozen" else {})
