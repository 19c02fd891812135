"""The first records of each file that no known format takes, grouped by their shape."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from zlib import crc32

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import listed
from rolecall.formats import catalogue
from rolecall.formats.config.fields import ABSENT, finder
from rolecall.formats.config.files import READABLE, is_closing_row, read_records
from rolecall.formats.config.nesting import ITSELF, levels, within
from rolecall.formats.config.sources import Source
from rolecall.formats.mapped.draft.layout import chats_field, records_in
from rolecall.formats.mapped.draft.names import guess, questions, rating
from rolecall.formats.mapped.survey import flatten, logged_records
from rolecall.intake.inventory import name_shape, take_inventory
from rolecall.intake.recognition import recognise
from rolecall.intake.records import Fields, Record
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
KEPT_CHARS = 80

# The fields that the user has named, by the flag of `compare`: id, outcome, score and so on.
Given = Mapping[str, str]


@dataclass
class Sample:
    name: str  # Without a compression suffix, as patterns need none.
    given: Given
    records: list[Fields] = field(default_factory=list)  # Flattened: the keys are dotted paths.
    within: str | None = None
    is_whole: bool = False

    @cached_property
    def scalars(self) -> Counter[str]:
        pairs = (pair for record in self.records for pair in record.items())
        return Counter(path for path, value in pairs if not isinstance(value, list | dict))

    @cached_property
    def rating(self) -> str | None:
        if named := self.given.get("outcome") or self.given.get("score"):
            return named if named in self.scalars else None
        return rating(path for path in self.scalars if not path.startswith("_parent"))

    @cached_property
    def chats(self) -> str | None:
        return next(filter(None, map(chats_field, self.records[:SNIFFED_RECORDS])), None)

    @property
    def problem(self) -> str | None:
        return self.given.get("id") or guess("problem", self.records[0] if self.records else ())

    @property
    def place(self) -> tuple[int, str]:
        path = PurePosixPath(self.name)
        return len(path.parts), path.suffix


@dataclass
class Look:
    folder: Path
    names: list[str]  # Of all files.
    given: Given
    samples: list[Sample] = field(default_factory=list)
    left_out: list[Sample] = field(default_factory=list)
    unopened: list[Sample] = field(default_factory=list)
    has_known_format: bool = False
    n_bytes: int = 0


def sample_logs(path: Path, given: Given) -> Look:
    if not path.exists():
        raise RolecallError(f"There is no folder of logs at {printable(path)}.")
    known = catalogue()
    if path.is_dir():
        listing = list_files(path.absolute(), path / ".landing", known)
    else:
        listing = Listing(path.absolute().parent)
        listing.add(path.absolute())
    inventory = take_inventory(listing, known, verify=False)
    # Files of one name come together, so that a part of a folder still shows what recurs.
    files = sorted(listing.files.values(), key=lambda it: (crc32(bytes(it.path)[-12:]), it.name))
    names = sorted(without_compression(file.name) for file in files)
    look = Look(listing.root, names, given)
    for number, file in enumerate(files):
        candidates = inventory.candidates(file)
        is_readable = file.container in READABLE and not candidates.skip
        if number >= MAX_FILES or look.n_bytes > MAX_BYTES:
            look.unopened += [Sample(without_compression(file.name), given)] if is_readable else []
            continue
        size = file.path.stat().st_size
        kind, _ = recognise(file, size, candidates, SNIFFED_RECORDS)
        look.has_known_format |= bool(kind and kind.has_collection)
        if kind:
            look.n_bytes += min(size, MAX_BYTES // 100)
        elif is_readable and (sample := _sample(file, look)).records:
            look.samples.append(sample)
        elif is_readable:  # It may be all that a crash left of a run.
            look.unopened.append(Sample(sample.name, given, is_whole=True))
    if not (look.samples or look.has_known_format):
        raise RolecallError(
            f"{printable(path)} holds no JSON, JSON Lines, CSV or Parquet file with records."
        )
    for flag in sorted(given.keys() & {"id", "outcome", "score"}):
        found = dict.fromkeys(it for sample in look.samples for it in sample.scalars)
        if given[flag] not in found:
            raise RolecallError(
                f"No record of {path.name} has `{given[flag]}`, which --{flag} names. The fields "
                f"are {listed(list(found), 20)}."
            )
    return look


def _sample(file: SourceFile, look: Look) -> Sample:
    columns = _headings(file, look.given) if file.container == "csv" else ()
    sample, read = Sample(without_compression(file.name), look.given), [0]
    n_values = max(MAX_VALUES // len(look.names), MIN_VALUES_PER_FILE)
    with Stream(file, read.append) as stream:
        records = (it for it in read_records(stream, columns=columns) if isinstance(it, Record))
        first = list(islice(records, 2))
        # One document that wraps its runs, beside a summary that may have an `accuracy` of its own.
        sample.within = records_in(first[0].fields) if len(first) == 1 else None
        steps = levels(sample.within or "")
        inner, thinning = _unwrapped(steps, chain(first, records)), _Thinning(sample, n_values)
        for number, record in enumerate(inner):
            is_long = not steps and read[-1] > max(MAX_BYTES // len(look.names), 2**20)
            if not thinning.add(record) or is_long or number > n_values:
                break
        else:
            sample.is_whole = thinning.step == 1
    look.n_bytes += read[-1]
    if not first and file.container == "json":  # An array of bare scores, perhaps.
        rows = islice(
            logged_records(Source(files=("**",), records=ITSELF), [file]), MIN_VALUES_PER_FILE
        )
        flags = [row for row in rows if isinstance(row.get("_value"), int | float)]
        sample.records, sample.within = flags, ITSELF
    if columns and (problem := sample.problem):
        # A total among the scores would pass for the top of their scale.
        sample.records = [row for row in sample.records if not is_closing_row(row.get(problem))]
    return sample


class _Thinning:
    """Keeps a sample small by keeping fewer problems, each with all its records. The head of a
    long file would show one arm alone."""

    def __init__(self, sample: Sample, n_values: int) -> None:
        self.sample, self.room, self.n_values = sample, n_values // 2, 0
        self.step = 1  # One problem in so many is kept.
        self.problem = ""
        self.named = [it for flag, it in sample.given.items() if flag != "measure"]

    def _keeps(self, record: Fields) -> bool:
        return self.step == 1 or not crc32(str(finder(self.problem)(record)).encode()) % self.step

    def add(self, record: Fields) -> bool:
        """False if there is no room, and no way to make some."""
        kept = self.sample.records
        if self._keeps(record):
            named = {it: finder(it)(record) for it in self.named}
            named = {path: value for path, value in named.items() if value is not ABSENT}
            kept.append({path: _shrunk(value, path) for path, value in flatten(record)} | named)
            self.n_values += len(kept[-1])
        if self.n_values <= self.room:
            return True
        self.problem = self.sample.problem or ""
        if len({str(it.get(self.problem)) for it in kept}) < MIN_PROBLEMS:
            return False
        self.step *= 2
        kept[:] = filter(self._keeps, kept)
        self.n_values = sum(map(len, kept))
        return True


def _unwrapped(
    steps: tuple[tuple[str, str | None], ...], documents: Iterator[Record]
) -> Iterator[Fields]:
    parents: dict[int, tuple[Fields, Fields]] = {}
    for item in (item for document in documents for item in within(steps, document)):
        if not isinstance(item, Record):
            continue
        if not (parent := item.fields.get("_parent")):
            yield item.fields
            continue
        # What lies beside the records may be as large as they are, and would come with each.
        if id(parent) not in parents:
            small = (it for it in parent.items() if len(str(it[1])) < 2_000)
            parents[id(parent)] = parent, dict(islice(small, 50))
        yield item.fields | {"_parent": parents[id(parent)][1]}


def _headings(file: SourceFile, given: Given) -> list[str]:
    """A cell that tells a CSV file's header from a title above it, and shows its delimiter."""
    rows = top_rows(file)
    named = [it for it in map(column_name, given.values()) if any(it in row for row in rows)]
    known = (guess("outcome", row) or guess("problem", row) for row in rows if len(row) > 1)
    heading = next(filter(None, chain(named, known, (r[0] for r in rows if len(r) > 1))), None)
    return [heading] if heading else []


def _shrunk(value: object, path: str = "", is_item: bool = False) -> object:
    """Guesses need a record's shape, and of its long texts only the question."""
    if isinstance(value, dict):
        return {key: _shrunk(inner) for key, inner in value.items()} if is_item else {}
    if isinstance(value, list):
        kept = [*value[:KEPT_ITEMS], *value[KEPT_ITEMS:][-1:]]
        return [_shrunk(inner, is_item=True) for inner in kept]
    if isinstance(value, str) and len(value) > KEPT_CHARS and not _is_question(path):
        return f"{value[:KEPT_CHARS]}{crc32(value.encode())}"  # Long ids stay distinct.
    return value


@cache
def _is_question(path: str) -> bool:
    return bool(questions([path]))


def group_samples(look: Look) -> list[list[Sample]]:
    """Files that one pattern and one set of keys can cover. Those with no score are left out,
    unless nothing else is there."""
    groups = defaultdict(list)
    for sample in sorted(look.samples, key=lambda sample: sample.name):
        shape = (sample.rating or sample.chats, sample.problem, sample.within)
        groups[(*shape, *sample.place)].append(sample)
    ranked = sorted(groups.values(), key=lambda group: -sum(len(it.records) for it in group))
    usable = [group for group in ranked if group[0].rating or group[0].chats]
    # A summary has an accuracy but no problems. It is mapped only for want of anything better.
    with_ids = [g for g in usable if g[0].within or g[0].problem]
    chosen = with_ids or ([] if look.has_known_format else (usable or ranked)[:1])
    # A run that crashed before its score still belongs in the denominator.
    unscored = [g for g in ranked if not g[0].rating and not any(g is it for it in chosen)]
    by_place = {group[0].place: group for group in reversed(chosen)}
    for sample in chain(*unscored, look.unopened):
        if (group := by_place.get(sample.place)) and _fits(sample, group[0]):
            group.append(sample)
        else:
            look.left_out.append(sample)
    return chosen


def _fits(sample: Sample, scored: Sample) -> bool:
    if not sample.records:  # An empty `errors.jsonl` has lost no run.
        is_alike = name_shape(sample.name) == name_shape(scored.name)
        return is_alike or len(scored.records) == 1 or not sample.is_whole
    has_id = scored.problem in sample.scalars and len(sample.records) == 1 == len(scored.records)
    return has_id and sample.within == scored.within
