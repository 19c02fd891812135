"""A file's bytes as bounded chunks: hashed as they pass, inflated, and turned into UTF-8."""

import codecs
import hashlib
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from types import TracebackType
from typing import Any, Self

from rolecall.errors import RolecallError
from rolecall.intake.archives import CHUNK_BYTES, CORRUPT, inflater_for
from rolecall.intake.source import COMPRESSED_SUFFIXES, SourceFile

MAX_INFLATION = 1000
LFS_POINTER = b"version https://git-lfs"
# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


@dataclass(frozen=True)
class Digest:
    sha256: str
    n_bytes: int


class _Hasher:
    def __init__(self) -> None:
        self._sha = hashlib.sha256()
        self.n_bytes = 0

    def add(self, chunk: bytes) -> None:
        self._sha.update(chunk)
        self.n_bytes += len(chunk)

    def digest(self) -> Digest:
        return Digest(self._sha.hexdigest(), self.n_bytes)


class Stream:
    """One pass over a file, so that its hash is that of the very bytes that were landed."""

    def __init__(self, source: SourceFile, on_read: Callable[[int], None] | None = None) -> None:
        self.source = source
        # What the reader noticed about the file as a whole. It is kept with the file's outcome.
        self.remarks: dict[str, Any] = {}
        self._on_read = on_read
        self._on_disk = _Hasher()
        self._inflated: _Hasher | None = None
        self._ended = False
        try:
            self.file = source.path.open("rb")
        except OSError as error:
            raise self._unreadable(error) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.file.close()

    def read(self, size: int = CHUNK_BYTES) -> bytes:
        # A file that is being appended to ends where its end was first seen.
        if self._ended:
            return b""
        try:
            chunk = self.file.read(size)
        except OSError as error:
            raise self._unreadable(error) from error
        self._ended = len(chunk) < size
        self._on_disk.add(chunk)
        if self._on_read:
            self._on_read(self._on_disk.n_bytes)
        return chunk

    def digest(self) -> Digest:
        """The hash of the file on disk. It reads whatever the reader left."""
        self.file.seek(self._on_disk.n_bytes)
        while self.read():
            pass
        return self._on_disk.digest()

    def inflated_digest(self) -> Digest | None:
        return self._inflated.digest() if self._inflated else None

    def chunks(self) -> Iterator[bytes]:
        """The content, inflated if it is compressed."""
        start = self.start()
        if inflate := inflater_for(start):
            return self._checked(inflate(self))
        is_plain = start.lstrip()[:1] in (b"", b"{", b"[")  # Browsers inflate, and keep the name.
        if self.source.name.lower().endswith(COMPRESSED_SUFFIXES) and not is_plain:
            raise RolecallError(f"{self.source.name} is corrupt: it has no archive header.")
        return iter(self.read, b"")

    def text(self) -> Iterator[bytes]:
        """The content as UTF-8 with no byte order mark. Invalid bytes stay invalid."""
        chunks = self.chunks()
        head = next(chunks, b"")
        for encoding in WIDE_ENCODINGS:
            if head.startswith(tuple(first.encode(encoding) for first in "\ufeff{[")):
                head = head.removeprefix("\ufeff".encode(encoding))
                return _transcoded(chain([head], chunks), encoding)
        return chain([head.removeprefix(codecs.BOM_UTF8)], chunks)

    def start(self) -> bytes:
        """The first few bytes, which stay unread. A file that only points to data is refused."""
        try:
            start = self.file.peek(64)[:64]
        except OSError as error:
            raise self._unreadable(error) from error
        if start.startswith(LFS_POINTER):
            raise RolecallError(
                f"{self.source.name} is a Git LFS pointer, not the data: run `git lfs pull`."
            )
        return start

    def _checked(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        name = self.source.name
        limit = max(CHUNK_BYTES, MAX_INFLATION * os.fstat(self.file.fileno()).st_size)
        self._inflated = _Hasher()
        try:
            for chunk in chunks:
                self._inflated.add(chunk)
                if self._inflated.n_bytes > limit:
                    raise RolecallError(
                        f"{name} inflates to over {MAX_INFLATION:,} times its size: "
                        "decompress it yourself if you trust it."
                    )
                yield chunk
        except EOFError as error:
            raise RolecallError(f"{name} is truncated: the archive ends too early.") from error
        except CORRUPT as error:
            raise RolecallError(f"{name} is a corrupt archive ({error}).") from error

    def _unreadable(self, error: OSError) -> RolecallError:
        return RolecallError(f"{self.source.name} cannot be read: {error.strerror}.")


def _transcoded(chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    # Whatever cannot be decoded turns into bytes that are not UTF-8, and so costs only its line.
    decoder = codecs.getincrementaldecoder(encoding)("rolecall.keep_invalid")
    for chunk in chunks:
        yield decoder.decode(chunk).encode(errors="surrogateescape")
    yield decoder.decode(b"", final=True).encode(errors="surrogateescape")


def _keep_invalid(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "\udcff", error.end


codecs.register_error("rolecall.keep_invalid", _keep_invalid)
