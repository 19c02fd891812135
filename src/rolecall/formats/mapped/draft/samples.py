"""The first records of each file that no known format takes, grouped by their shape."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, compress, islice, repeat
from operator import not_
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zlib import crc32

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import listed
from rolecall.formats import catalogue
from rolecall.formats.config.cells import beside_semicolons
from rolecall.formats.config.fields import ABSENT, as_problem, comparable, finder
from rolecall.formats.config.files import (
    ITSELF,
    READABLE,
    is_closing_row,
    levels,
    read_records,
    within,
)
from rolecall.formats.config.sources import Source
from rolecall.formats.mapped.draft.layout import chats_field, is_by_column, lost_runs, records_in
from rolecall.formats.mapped.draft.names import RATING, guess, is_named, named
from rolecall.formats.mapped.frameworks import wrapper_of
from rolecall.formats.mapped.survey import flatten, logged_records
from rolecall.formats.shared.shapes import as_object
from rolecall.intake.inventory import name_shape, take_inventory
from rolecall.intake.recognition import recognise
from rolecall.intake.records import Fields, Record, sound_fields
from rolecall.intake.source import SourceFile, printable, without_compression
from rolecall.intake.streams import Stream
from rolecall.intake.table_rows import column_name, top_rows
from rolecall.intake.walk import Listing, list_files

# What keeps a look at any folder to seconds. Bytes and values are shared among the files.
MAX_FILES = 2_000
MAX_BYTES = 100 * 2**20
MAX_VALUES = 400_000
MIN_VALUES_PER_FILE = 4_000
MIN_PROBLEMS = 20
SNIFFED_RECORDS = 20
KEPT_ITEMS = 20
KEPT_CHARS = 80  # At each end.
_OF_PEOPLE = r"(?i)(human(?!.?eval)|people|label|annotat|trusted|manual)[^/]*\.(csv|xls)"

# The fields that the user has named, by the flag of `compare`: id, outcome, score and so on.
Given = Mapping[str, str]


@dataclass(eq=False)
class Sample:
    name: str  # Without a compression suffix, as patterns need none.
    given: Given
    records: list[Fields] = field(default_factory=list)  # Flattened: the keys are dotted paths.
    within: str | None = None
    is_by_column: bool = False  # No mapping can read such a table.
    lost_runs: str | None = None  # A list of runs beside `within`.
    is_whole: bool = False

    @cached_property
    def scalars(self) -> Counter[str]:
        values = chain.from_iterable(map(dict.values, self.records))
        are_nested = map(isinstance, values, repeat((list, dict)))
        return Counter(compress(chain.from_iterable(self.records), map(not_, are_nested)))

    @cached_property
    def rating(self) -> str | None:
        if named := self.given.get("outcome") or self.given.get("score"):
            return named if named in self.scalars else None
        return guess(RATING, (path for path in self.scalars if not path.startswith("_parent")))

    @cached_property
    def chats(self) -> str | None:
        return next(filter(None, map(chats_field, self.records[:SNIFFED_RECORDS])), None)

    @property
    def problem(self) -> str:
        return self.given.get("id") or guess("problem", chain(*self.records[:1])) or ""

    @property
    def ids(self) -> set[str | None]:
        problem = self.problem
        return {as_problem(record.get(problem)) for record in self.records} - {None}

    @property
    def is_to_label(self) -> bool:
        runs = (str(record.get("run")) for record in self.records[:1])
        return "grade" in self.scalars and any(run.startswith("run-") for run in runs)

    @property
    def is_sheet(self) -> bool:
        """Whether it seems to hold people's grades."""
        return self.is_to_label or bool(re.search(_OF_PEOPLE, self.name))

    @property
    def place(self) -> tuple[int, str]:
        return self.name.count("/"), PurePosixPath(self.name).suffix


class Look(NamedTuple):
    names: list[str]  # Of all files.
    samples: list[Sample]  # One that is empty or was not opened has no records.
    has_known_format: bool


def sample_logs(path: Path, given: Given) -> Look:
    if not path.exists():
        raise RolecallError(f"There is no folder of logs at {printable(path)}.")
    if path.is_dir():
        listing = list_files(path.absolute(), path / ".landing", catalogue())
    else:
        listing = Listing(path.absolute().parent)
        listing.add(path.absolute())
    inventory = take_inventory(listing, catalogue(), verify=False)
    # Files of one name come together, so that a part of a folder still shows what recurs.
    files = sorted(listing.files.values(), key=lambda f: (crc32(bytes(f.path)[-12:]), f.name))
    samples, has_known_format, n_bytes = [], False, 0
    for number, file in enumerate(files):
        candidates, size = inventory.candidates(file), file.path.stat().st_size
        has_room = number < MAX_FILES and n_bytes <= MAX_BYTES
        if has_room and (kind := recognise(file, size, candidates, SNIFFED_RECORDS)[0]):
            has_known_format |= kind.has_collection
            n_bytes += min(size, MAX_BYTES // 100)
        elif file.container in READABLE and not candidates.skip:
            samples.append(Sample(without_compression(file.name), given))
            n_bytes += _read(file, samples[-1], len(files)) if has_room else 0
    found = list(dict.fromkeys(name for sample in samples for name in sample.scalars))
    has_runs = has_known_format or any(one.rating and one.records[1:] for one in samples)
    if not has_runs and (table := next((one for one in samples if one.is_by_column), None)):
        raise RolecallError(
            f"{table.name} holds a table column by column, as pandas' `to_json` does. Save it with "
            '`orient="records"`, or as CSV or Parquet.'
        )
    if not (has_known_format or any(sample.records for sample in samples)):
        skips = ((file.name, inventory.candidates(file).skip) for file in files)
        why = min((f" Passed over {name} [{skip}]." for name, skip in skips if skip), default="")
        raise RolecallError(
            f"{printable(path)} holds no JSON, JSON Lines, CSV or Parquet file with records.{why}"
        )
    for flag in ("id", "outcome", "score"):
        if flag in given and given[flag] not in found:
            raise RolecallError(
                f"No record of {path.name} has `{given[flag]}`, which --{flag} names. The fields "
                f"are {listed(found, 20)}."
            )
    names = sorted(without_compression(file.name) for file in files)
    return Look(names, sorted(samples, key=lambda sample: sample.name), has_known_format)


def _read(file: SourceFile, sample: Sample, n_files: int) -> int:
    """Fills the sample, and returns the bytes that this took. Of too many records it keeps fewer
    problems, each with all of its own, since the head of a long file would show one arm alone."""
    kept, read, problem, step = sample.records, [0], "", 1
    n_values = max(MAX_VALUES // n_files, MIN_VALUES_PER_FILE)
    n_bytes = max(MAX_BYTES // n_files, 2**20)

    def is_drawn(record: Fields) -> bool:
        return not crc32(str(finder(problem)(record)).encode()) % step

    with Stream(file, read.append) as stream:
        for number, record in enumerate(_records(stream, sample)):
            if step == 1 or is_drawn(record):
                kept.append(_flattened(record, sample.given))
            is_full = kept and len(kept) * len(kept[0]) > n_values // 2
            is_long = not sample.within and read[-1] > n_bytes
            if is_long or number > n_values or (is_full and len(sample.ids) < MIN_PROBLEMS):
                break
            if is_full:
                problem, step = sample.problem, 2 * step
                kept[:] = filter(is_drawn, kept)
        else:
            sample.is_whole = step == 1
    if file.container in ("csv", "parquet"):  # A total would pass for the top of a scale.
        problem, is_sheet = sample.problem, file.container == "csv"
        kept[:] = [row for row in kept if not is_closing_row(row.get(problem), is_sheet=is_sheet)]
    return read[-1]


def _records(stream: Stream, sample: Sample) -> Iterator[Fields]:
    file = stream.source
    columns = _headings(file, sample.given) if file.container == "csv" else ()
    documents = sound_fields(read_records(stream, columns=columns))
    first = list(islice(documents, 2))
    documents = chain(first, documents)
    if stream.remarks.get("delimiter") == ";":  # Its numbers may have a decimal comma.
        pointed = partial(beside_semicolons, may_be_large=False)
        return ({key: pointed(cell) for key, cell in row.items()} for row in documents)
    if not first and file.container == "json":  # An array of bare scores, perhaps.
        sample.within, rows = ITSELF, logged_records(Source(files=("**",), records=ITSELF), [file])
        return (row for row in rows if isinstance(row.get("_value"), int | float))
    if len(first) == 1 and is_by_column(first[0]):
        sample.is_by_column = True
        return iter(())
    # One document that wraps its runs, beside a summary that may have an `accuracy` of its own.
    if len(first) == 1 and (place := records_in(first[0])):
        sample.within, sample.lost_runs = place, lost_runs(first[0], place)
        return sound_fields(within(levels(place), Record(1, first[0])))
    return documents


def _headings(file: SourceFile, given: Given) -> list[str]:
    """A cell that tells a CSV file's header from a title above it, and shows its delimiter."""
    rows = [row for row in top_rows(file) if len(row) > 1]
    asked = [name for name in map(column_name, given.values()) if any(name in row for row in rows)]
    known = (guess("outcome problem", row) for row in rows)
    return list(islice(filter(None, chain(asked, known, (row[0] for row in rows))), 1))


def _flattened(record: Fields, given: Given) -> Fields:
    if not given and all(map(_is_small, record.values())):
        return record
    asked = {name: finder(name)(record) for flag, name in given.items() if flag != "measure"}
    if parent := as_object(record.get("_parent")):  # It may be large, and comes with each record.
        members = islice(parent.items(), 50)
        small = {k: v for k, v in members if type(v) is not list and len(as_object(v)) < 50}
        record = record | {"_parent": small}
    values = {path: _shrunk(value, path) for path, value in flatten(record)}
    return values | {name: value for name, value in asked.items() if value is not ABSENT}


def _is_small(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= 2 * KEPT_CHARS and not value.startswith(("{", "["))
    return not isinstance(value, list | dict)


def _shrunk(value: object, path: str = "", is_item: bool = False) -> object:
    """Guesses need a record's shape, and of its long texts only the question."""
    if isinstance(value, dict):
        members = value.items() if is_item else ()
        return {key: _shrunk(inner, is_item=key == wrapper_of(value)) for key, inner in members}
    if isinstance(value, list):
        kept = [*value[:KEPT_ITEMS], *value[KEPT_ITEMS:][-1:]]
        return [_shrunk(inner, is_item=True) for inner in kept]
    if isinstance(value, str) and len(value) > 2 * KEPT_CHARS and not is_named("question", path):
        return (
            f"{value[:KEPT_CHARS]} {crc32(value.encode())} {value[-KEPT_CHARS:]}"  # Still distinct.
        )
    return value


def group_samples(look: Look) -> list[list[Sample]]:
    """Files that one pattern and one set of keys can cover. Those with no score are left out,
    unless nothing else is there."""
    groups = defaultdict(list)
    for s in look.samples:
        if s.records and not (s.is_sheet and look.has_known_format):
            groups[s.rating or s.chats, s.problem, s.within, s.place, s.is_sheet].append(s)
    ranked = sorted(groups.values(), key=lambda group: -sum(len(s.records) for s in group))
    usable = [group for group in ranked if group[0].rating or group[0].chats]
    # A summary has an accuracy but no problems. It is mapped only for want of anything better.
    chosen = [group for group in usable if group[0].within or group[0].problem]
    chosen = [g for g in chosen if "id" not in g[0].given or any(sample.ids for sample in g)]
    chosen = [group for group in chosen if not _sums_up(group, ranked[0])]
    chosen = chosen or ([] if look.has_known_format else (usable or ranked)[:1])
    if chosen and all(group[0].is_sheet for group in chosen):  # It may cover only some of the runs.
        chosen += [g for g in ranked if set().union(*(s.ids for s in g)) > chosen[0][0].ids][:1]
    # A run that crashed before its score still belongs in the denominator.
    taken = set(chain(*chosen))
    for sample in look.samples:
        if not (sample in taken or sample.rating):
            next((group for group in chosen if _fits(sample, group[0])), []).append(sample)
    return sorted(chosen, key=lambda group: (str(group[0].rating), group[0].place))


def _sums_up(group: list[Sample], runs: list[Sample]) -> bool:
    """A few rows, each with a mean and its sample's size, whose names are no problem's."""
    is_small = all(len(sample.records) < MIN_PROBLEMS for sample in group)
    has_sizes = len({group[0].rating, *named("summary", group[0].scalars)}) > 1
    is_apart = group is not runs and group[0].ids.isdisjoint(runs[0].ids)
    ratings = (record.get(group[0].rating or "") for one in group for record in one.records)
    return is_small and has_sizes and is_apart and not set(map(comparable, ratings)) <= {0, 1}


def _fits(sample: Sample, scored: Sample) -> bool:
    if sample.place != scored.place:
        return False
    is_alike = name_shape(sample.name) == name_shape(scored.name)
    if not sample.records:  # An empty `errors.jsonl` has lost no run.
        return is_alike or len(scored.records) == 1 or not sample.is_whole
    is_run = scored.problem in sample.scalars or (is_alike and bool(guess("error", sample.scalars)))
    is_alone = len(sample.records) == 1 == len(scored.records)
    return is_run and is_alone and sample.within == scored.within
