"""Decompressors that bound their output and notice a stream that was cut short.

Each raises EOFError for a truncated archive, and one of `CORRUPT` for a damaged one.
"""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol

CHUNK_BYTES = 2**20
CORRUPT = (OSError, zlib.error, lzma.LZMAError)


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


Inflater = Callable[[Readable], Iterator[bytes]]


def inflater_for(start: bytes) -> Inflater | None:
    """Go by a file's first bytes, because its name may be wrong."""
    return next((inflate for magic, inflate in _INFLATERS.items() if start.startswith(magic)), None)


def _gzip(file: Any) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=file, mode="rb") as archive:
        yield from iter(partial(archive.read, CHUNK_BYTES), b"")


def _frames(
    file: Readable, new_frame: Callable[[], Any], drain: Callable[[Any, bytes], Iterator[bytes]]
) -> Iterator[bytes]:
    # The libraries' file readers end quietly at a damaged later frame (bzip2 and xz) or at a
    # cut-off one (Zstandard). Input goes in by the kilobyte, as Zstandard has no output limit.
    frame = None
    output = bytearray()
    while data := file.read(1024):
        while data:
            frame = frame or new_frame()
            for piece in drain(frame, data):
                output += piece
                if len(output) >= CHUNK_BYTES:
                    yield bytes(output)
                    output.clear()
            data, frame = (frame.unused_data, None) if frame.eof else (b"", frame)
    if frame:
        raise EOFError
    yield bytes(output)


def _drain_in_chunks(frame: Any, data: bytes) -> Iterator[bytes]:
    yield frame.decompress(data, CHUNK_BYTES)
    while not frame.eof and not frame.needs_input:
        yield frame.decompress(b"", CHUNK_BYTES)


def _zstandard(file: Readable) -> Iterator[bytes]:
    import zstandard

    new_frame = zstandard.ZstdDecompressor().decompressobj
    try:
        yield from _frames(file, new_frame, lambda frame, data: iter([frame.decompress(data)]))
    except zstandard.ZstdError as error:
        raise OSError(error) from error


_INFLATERS: dict[bytes, Inflater] = {
    b"\x1f\x8b": _gzip,
    b"BZh": partial(_frames, new_frame=bz2.BZ2Decompressor, drain=_drain_in_chunks),
    b"\xfd7zXZ": partial(_frames, new_frame=lzma.LZMADecompressor, drain=_drain_in_chunks),
    b"\x28\xb5\x2f\xfd": _zstandard,
    b"\x50\x2a\x4d\x18": _zstandard,  # A skippable frame, which pzstd writes first.
}
