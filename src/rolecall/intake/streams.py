"""A file's bytes as bounded chunks: hashed as they pass, inflated, and turned into UTF-8."""

import codecs
import hashlib
import io
import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, chain
from typing import IO, Any, cast

from rolecall.common.errors import RolecallError
from rolecall.intake.source import COMPRESSED_SUFFIXES, SourceFile

CHUNK_BYTES = 2**20
MAX_INFLATION = 1000
LFS_POINTER = b"version https://git-lfs"
_DECOMPRESS = "decompress it yourself if you trust it"
_SKIPPABLE_FRAME = b"\x50\x2a\x4d\x18"  # pzstd starts with one, which xopen does not know.


@dataclass(frozen=True)
class Digest:
    sha256: str
    n_bytes: int


class Stream(io.RawIOBase):
    """One pass over a file, so that its hash is that of the very bytes that were landed."""

    # Where it starts and which row groups it has, if it is only a span of its file.
    first_line = 1
    row_groups: range | None = None

    def __init__(self, source: SourceFile, on_read: Callable[[int], None] | None = None) -> None:
        self.source = source
        # What the reader noticed about the file as a whole. It is kept with the file's outcome.
        self.remarks: dict[str, Any] = {}
        self.inflated: Digest | None = None  # Known once a compressed file has been read.
        self.encoding: str | None = None  # The user's word, for text with no byte order mark.
        self.n_reads = 0  # The records that come between two reads fit in memory together.
        self._on_read = on_read
        self._sha, self._n_bytes = hashlib.sha256(), 0
        self._has_ended = self._is_exhausted = False
        self.file = self._attempt(source.path.open, "rb")
        self._size = os.fstat(self.file.fileno()).st_size

    def close(self) -> None:
        if hasattr(self, "file"):
            self.file.close()

    def readable(self) -> bool:
        return True

    def read(self, size: int = CHUNK_BYTES) -> bytes:
        # Making room for a whole chunk costs more than reading a small file.
        size = min(size, max(self._size + 1, io.DEFAULT_BUFFER_SIZE))
        # A file that is being appended to ends where its end was first seen.
        chunk: bytes = b"" if self._has_ended else self._attempt(self.file.read, size)
        self._has_ended, self._is_exhausted = self._has_ended or len(chunk) < size, not chunk
        self._sha.update(chunk)
        self._n_bytes += len(chunk)
        self.n_reads += 1
        if self._on_read:
            self._on_read(self._n_bytes)
        return chunk

    def readinto(self, buffer: Any) -> int:
        return io.BytesIO(self.read(len(buffer))).readinto(buffer)

    def peek(self, size: int = 64) -> bytes:
        """The next few bytes, which stay unread. A file that only points to data is refused."""
        start: bytes = self._attempt(self.file.peek, size)[:size]
        if start.startswith(LFS_POINTER):
            raise self._refused("is a Git LFS pointer, not the data: run `git lfs pull`")
        return start

    def digest(self) -> Digest:
        """The hash of the file on disk. It reads whatever the reader left."""
        self.file.seek(self._n_bytes)
        while self.read():
            pass
        return Digest(self._sha.hexdigest(), self._n_bytes)

    @property
    def hash_so_far(self) -> str:
        return self._sha.hexdigest()

    def hash_of_start(self, n_bytes: int) -> str:
        while self.read(min(CHUNK_BYTES, n_bytes - self._n_bytes)):
            pass
        return self.hash_so_far

    def check_inflation(self, n_bytes: int, advice: str) -> None:
        if n_bytes > max(CHUNK_BYTES, MAX_INFLATION * self._size):
            raise self._refused(f"inflates to over {MAX_INFLATION:,} times its size: {advice}")

    def chunks(self) -> Iterator[bytes]:
        """The content, inflated if its first bytes say so: its name may be wrong."""
        start, raw = self.peek(), cast(IO[bytes], self)
        if start.lstrip()[:1] in (b"", b"{", b"["):  # Browsers inflate, and keep the name.
            return iter(self.read, b"")
        from xopen import xopen

        codec = "zst" if start.startswith(_SKIPPABLE_FRAME) else None
        if (content := xopen(raw, "rb", threads=0, format=codec)) is not raw:
            return self._inflate(content)
        if self.source.name.lower().endswith(COMPRESSED_SUFFIXES):
            raise self._refused("is corrupt: it has no archive header")
        return iter(self.read, b"")

    def text(self) -> Iterator[bytes]:
        """The content as UTF-8 with no byte order mark. Invalid bytes stay invalid."""
        chunks = self.chunks()
        head = next(chunks, b"")
        encoding = json.detect_encoding(head)
        if self.encoding and encoding == "utf-8":
            encoding = self.encoding
        # A log that was emptied under its writer starts with zero bytes, as wide text does.
        if encoding.startswith("utf-8") or (head.startswith(b"\0") and b'":' in head):
            return chain([head.removeprefix(codecs.BOM_UTF8)], chunks)
        texts = codecs.iterdecode(chain([head], chunks), encoding, "rolecall.keep_invalid")
        return (text.encode(errors="surrogateescape") for text in texts)

    def _inflate(self, content: IO[bytes]) -> Iterator[bytes]:
        sha, n_bytes = hashlib.sha256(), 0
        try:
            while chunk := content.read(CHUNK_BYTES):
                sha.update(chunk)
                n_bytes += len(chunk)
                self.check_inflation(n_bytes, _DECOMPRESS)
                if n_bytes == CHUNK_BYTES and chunk.count(b"\n") > CHUNK_BYTES / 8:
                    self._measure_ahead()
                yield chunk
        except RolecallError:
            raise
        except EOFError as error:
            raise self._refused("is truncated: the archive ends too early") from error
        except Exception as error:  # Each codec has a class of its own.
            raise self._refused(f"is a corrupt archive ({error})") from error
        # The readers of bzip2 and xz stop without a word at a later frame that is damaged.
        if not self._is_exhausted:
            raise self._refused("is a corrupt archive (one of its later frames is damaged)")
        self.inflated = Digest(sha.hexdigest(), n_bytes)

    def _measure_ahead(self) -> None:
        """Millions of empty lines take far longer to read than to inflate."""
        from xopen import xopen

        with xopen(self.source.path, "rb", threads=0) as content:
            for size in accumulate(map(len, iter(partial(content.read, CHUNK_BYTES), b""))):
                self.check_inflation(size, _DECOMPRESS)

    def _attempt(self, action: Callable[[Any], Any], argument: object) -> Any:
        try:
            return action(argument)
        except OSError as error:
            raise self._refused(f"cannot be read: {error.strerror}") from error

    def _refused(self, fault: str) -> RolecallError:
        return RolecallError(f"{self.source.name} {fault}.")


# What cannot be decoded turns into a byte that is not UTF-8, and so costs only its line.
codecs.register_error("rolecall.keep_invalid", lambda error: ("\udcff", cast(Any, error).end))
