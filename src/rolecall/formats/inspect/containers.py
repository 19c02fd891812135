"""A log's two containers. Each reader yields the samples, one at a time, and fills in `header`."""

import sys
import zlib
from collections.abc import Iterator
from functools import partial

from rolecall.common.errors import RolecallError
from rolecall.formats.inspect.header import is_header
from rolecall.intake import records
from rolecall.intake.json_records import parse_piece
from rolecall.intake.json_values import split_members
from rolecall.intake.records import Fields, Item, Piece, Record, set_aside, too_long
from rolecall.intake.streams import Stream

# Inspect compresses with Zstandard, which zipfile reads from Python 3.14 on.
if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError, zipfile

# An eval that is still running, or was killed, has only the second.
HEADERS = ("header.json", "_journal/start.json")
_CORRUPT = (zipfile.BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error, ZstdError)


def read_document(stream: Stream, header: Fields) -> Iterator[Item]:
    """`.json`: one object."""
    for key, piece in split_members(stream.text(), stream.source.name, "samples"):
        if key == "samples" and piece.text != b"null":
            yield parse_piece(piece)
        elif key == "status":
            header[key] = piece.text.strip(b'"').decode(errors="replace")
        elif key in ("eval", "plan", "results") and piece.text != b"null":
            item = parse_piece(piece)
            if isinstance(item, Record):
                header[key] = item.fields
            elif "eval" in header:
                yield item
        elif not key and "eval" in header:
            detail = "the log cannot be read from here on"
            yield set_aside(piece.line, "invalid_json", detail, piece.text)


def read_archive(stream: Stream, header: Fields) -> Iterator[Item]:
    """`.eval`: a zip with a member for each sample. Their numbers stand in for lines."""
    name = stream.source.name
    stream.peek()
    try:
        with zipfile.ZipFile(stream.file) as archive:
            # The declared sizes can be trusted for this, since no member is read past its own.
            stream.check_inflation(
                sum(member.file_size for member in archive.infolist()),
                "if you trust it, run `inspect log convert --to json` on it",
            )
            header |= _read_header(name, archive)
            for number, member in enumerate(_samples(name, archive.infolist()), 1):
                yield _read_member(archive, member, number)
    except _CORRUPT as error:
        raise RolecallError(f"{name} is a truncated or corrupt archive ({error}).") from error


def _read_header(name: str, archive: zipfile.ZipFile) -> Fields:
    if path := next((path for path in HEADERS if path in archive.namelist()), None):
        item = _read_member(archive, archive.getinfo(path), 0)
        if isinstance(item, Record) and is_header(item.fields):
            return {"status": "started"} | item.fields
    raise RolecallError(f"{name} is not an Inspect log: it has no readable {HEADERS[0]}.")


def _samples(name: str, members: list[zipfile.ZipInfo]) -> list[zipfile.ZipInfo]:
    samples = [m for m in members if m.filename.startswith("samples/") and not m.is_dir()]
    if any(member.filename.endswith("/sample.json") for member in samples):
        raise RolecallError(
            f"{name} holds its samples in chunks, which cannot be read: "
            "use the log that it was converted from."
        )
    return [member for member in samples if member.filename.endswith(".json")]


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, number: int) -> Item:
    if max(member.file_size, member.compress_size) > records.MAX_RECORD_BYTES:
        return too_long(number, member.filename.encode())
    # zipfile stops at the size that is asked for only in deflated data. It inflates any other as
    # far as it has read, so that is read in small steps.
    step = member.file_size + 1 if member.compress_type == zipfile.ZIP_DEFLATED else 2**13
    with archive.open(member) as file:
        return parse_piece(Piece(number, b"".join(iter(partial(file.read, step), b""))))
