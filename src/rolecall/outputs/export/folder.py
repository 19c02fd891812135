"""An export's folder: it replaces the previous export there whole, and touches nothing else."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rolecall.common.errors import RolecallError
from rolecall.intake.walk import EXPORT_INDEX as INDEX
from rolecall.outputs.files import SCRATCH_PREFIX

# What the index says of each file, by the file's path within the folder.
Index = dict[str, dict[str, Any]]


@contextmanager
def replacing_export(out: Path, force: bool) -> Iterator[tuple[Path, Index]]:
    """A scratch folder and its index. Its files move into `out` if all goes well.

    The earlier export's files go, so that none with message text outlives an export without.
    """
    out.mkdir(parents=True, exist_ok=True)
    previous = _previous_files(out)
    for leftover in out.glob(f"{SCRATCH_PREFIX}{'?' * 8}/"):  # Of an export that was killed.
        shutil.rmtree(leftover)
    index: Index = {}
    with tempfile.TemporaryDirectory(dir=out, prefix=SCRATCH_PREFIX) as name:
        scratch = Path(name)
        yield scratch, index

        for file in index:
            if (out / file).exists() and file not in previous and not force:
                raise RolecallError(
                    f"{out / file} is not from an earlier export and was left alone; "
                    "name another folder with --out, or add --force to replace it."
                )
        for file in previous:
            (out / file).unlink(missing_ok=True)
        # The index moves first, so that the next export can clear up after an interruption.
        (scratch / INDEX).write_text(json.dumps({"files": index}, indent=2) + "\n")
        for file in (INDEX, *index):
            (out / file).parent.mkdir(parents=True, exist_ok=True)
            (scratch / file).replace(out / file)


def _previous_files(out: Path) -> set[str]:
    if not (out / INDEX).exists():
        return set()
    try:
        files = set(json.loads((out / INDEX).read_bytes())["files"])
        if all((out / file).resolve().is_relative_to(out.resolve()) for file in files):
            return files
    except (ValueError, KeyError, TypeError):
        pass
    raise RolecallError(
        f"{out / INDEX} is not as rolecall wrote it; empty the folder, or name another with --out."
    )
