"""Inspect AI logs. A record is a sample; a log without samples is one record, its header."""

from collections.abc import Iterator
from pathlib import Path

from rolecall.formats.inspect.containers import read_archive, read_document
from rolecall.formats.inspect.header import is_header, outline_header
from rolecall.formats.inspect.runs import assemble
from rolecall.formats.inspect.sample import outline_sample
from rolecall.formats.shared.outlines import mentions
from rolecall.formats.shared.translation import file_kind, translation
from rolecall.intake.records import Fields, Item, Record
from rolecall.intake.source import SourceFile, without_compression
from rolecall.intake.streams import Stream

_HEADER, _IS_LAST = "_header", "_is_last"
_LISTING = rb'\A\s*\{\s*"[^"]+\.(eval|json)"\s*:\s*\{'
# Anyone may use these names, so each must also start as Inspect's does.
_BOOKKEEPING = {
    "eval-set.json": rb'\A\s*\{\s*"eval_set_id"',
    "logs.json": _LISTING,
    "listing.json": _LISTING,
}


def read_log(stream: Stream) -> Iterator[Item]:
    """Each sample is given the header, of which a JSON log may have a part after its samples."""
    header: Fields = {"place": place_of_log(stream.source)}
    read = read_archive if is_archive(stream.source) else read_document
    waiting: list[Record] = []
    for item in read(stream, header):
        if not isinstance(item, Record):
            yield item
            continue
        if "eval" in header or not is_of_a_log(item.fields):
            yield from waiting
            waiting = []
        waiting.append(item._replace(fields=item.fields | {_HEADER: header}))
    if not waiting and is_header(header):
        waiting.append(Record(1, {_HEADER: header}))
    for last in waiting[-1:]:
        last.fields[_IS_LAST] = True
    yield from waiting


def is_archive(file: SourceFile) -> bool:
    return file.container == "zip"


def is_document(file: SourceFile) -> bool:
    return without_compression(file.name).lower().endswith(".json")


def is_of_a_log(record: Fields) -> bool:
    return {"id", "epoch", "target"} <= record.keys() or is_header(record.get(_HEADER, {}))


def outline(record: Fields) -> Fields:
    header, is_last = record.pop(_HEADER), record.pop(_IS_LAST, False)
    fields = outline_sample(record, header) | {"is_header_only": not record}
    return fields | {"header": outline_header(header)} if is_last else fields


def why_no_log(file: SourceFile) -> str | None:
    start = _BOOKKEEPING.get(file.path.name)
    is_list = start and mentions(file.path, start)
    return "Inspect's own list of the evals in this folder" if is_list else None


def is_checkpoints(folder: Path) -> bool:
    return folder.suffix == ".checkpoints" and folder.with_suffix(".eval").exists()


def place_of_log(file: SourceFile) -> Fields:
    """A shard, in `<name>.shards/<shard>/`, stands where its merged log `<name>.eval` would."""
    companion = file.path.absolute().parent.parent
    if companion.suffix != ".shards" or not file.folders:
        return {"path": file.name, "shard": None}
    path = "/".join([*file.folders[:-2], f"{companion.stem}.eval"])
    return {"path": path, "shard": file.folders[-1]}


LOGS = file_kind(
    "inspect",
    matches=is_of_a_log,
    may_hold=is_document,
    sign=rb'"e(?:val"\s*:\s*\{|poch"\s*:)',
    sign_bytes=2**20,
    claims=is_archive,
    read=read_log,
    reshape=outline,
)
FORMAT = translation(
    LOGS, assemble=assemble, looked_for="Inspect AI logs", skips=why_no_log, prunes=is_checkpoints
)
