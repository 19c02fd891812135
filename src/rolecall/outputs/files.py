"""Writes a command's output to a file: whole or not at all, and never over somebody else's."""

import re
import shutil
import tempfile
from pathlib import Path

from rolecall.common.errors import RolecallError

SCRATCH_PREFIX = ".rolecall-"


def write_file(out: Path, text: str, *, ours: str, force: bool) -> None:
    """`ours` is a pattern for the start of what this command writes, in any release."""
    if out.exists() and not out.is_file():  # A pipe or a device has nothing to lose.
        out.write_text(text, encoding="utf-8")
        return
    earlier = out.read_text("utf-8", "replace") if out.exists() and not force else ""
    if earlier and not re.match(ours, earlier):
        raise RolecallError(
            f"{out} is not an earlier output of this command and was left alone; "
            "name another file, or add --force to replace it."
        )
    out = out.resolve()  # A link goes on pointing at it.
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=SCRATCH_PREFIX) as scratch:
        draft = Path(scratch, out.name)
        draft.write_text(text, encoding="utf-8")
        if out.exists():
            shutil.copymode(out, draft)
        draft.replace(out)
