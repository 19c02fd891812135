"""The blocks that a document is a sequence of.

Every string is plain text, which each form escapes. A string by itself is a paragraph, and in
HTML what stands between backticks in a paragraph is set as code.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rolecall.outputs.numbers import UNKNOWN

Tone = Literal["plain", "quiet", "good", "warning", "bad", "simulated"]

_NUMBER = re.compile(r"[-+<>$]?\d[\d,.]*(e[-+]\d+)?($|[ /%])")


@dataclass(frozen=True)
class Heading:
    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Note:
    """A paragraph that stands out, or back."""

    text: str
    tone: Tone = "quiet"


@dataclass(frozen=True)
class Command:
    """Never broken or cut, so that it can be copied."""

    text: str


@dataclass(frozen=True)
class Entry:
    """A name or a number: the thing itself, its counts beside it, and small print below."""

    text: str
    counts: str = ""
    details: Sequence[str] = ()
    colour: str | None = None
    caveat: str | None = None

    @property
    def is_blank(self) -> bool:
        return self.text in ("", UNKNOWN) and not (any(self.details) or self.caveat)

    @property
    def in_line(self) -> str:
        details = "; ".join(filter(None, self.details))
        parts = self.text, self.counts, f"({details})" if details and self.text else details
        return " ".join(filter(None, parts))


Show = Callable[[Any], Entry | str]  # Gives one entry of a table, from its row.


@dataclass(frozen=True)
class Table:
    header: Sequence[str]  # Empty names are for rows that explain themselves.
    rows: Sequence[Sequence[Entry]]
    n_grouping: int = 0  # The first columns, if they are headings over runs of rows.
    caption: str = ""
    notes: Sequence[str] = ()

    @classmethod
    def of(cls, rows: Iterable[Any], columns: Mapping[str, Show], **options: Any) -> "Table":
        """A row for each of `rows`. A column with nothing in it is left out."""
        table = cls.written(
            list(columns), ([show(row) for show in columns.values()] for row in rows)
        )
        kept = [i for i in range(len(columns)) if not all(row[i].is_blank for row in table.rows)]
        options["n_grouping"] = sum(i < options.get("n_grouping", 0) for i in kept)
        header = [table.header[i] for i in kept]
        return cls(header, [[row[i] for i in kept] for row in table.rows], **options)

    @classmethod
    def written(cls, header: Sequence[str], rows: Iterable[Iterable[Entry | str]]) -> "Table":
        return cls(header, [[Entry(e) if isinstance(e, str) else e for e in row] for row in rows])

    @property
    def columns(self) -> list[tuple[str, bool]]:
        """Those that do not group: each one's name, and whether it holds numbers."""
        return [
            (name, i > self.n_grouping and all(_is_number(row[i].text) for row in self.rows))
            for i, name in enumerate(self.header)
        ][self.n_grouping :]

    @property
    def lines(self) -> list[tuple[str, Sequence[Entry]]]:
        """Each row's group, and the entries that follow it."""
        at = self.n_grouping
        return [(" / ".join(entry.text for entry in row[:at]), row[at:]) for row in self.rows]

    @property
    def marks(self) -> dict[str, str]:
        """The footnote mark of each caveat: a letter, as a digit would read as an exponent."""
        caveats = dict.fromkeys(entry.caveat for row in self.rows for entry in row if entry.caveat)
        return {text: chr(ord("a") + i % 26) * (i // 26 + 1) for i, text in enumerate(caveats)}


@dataclass(frozen=True)
class Topic:
    """Blocks beside a short label. The labels of neighbouring topics line up."""

    label: str
    blocks: Sequence["Plain"]
    tone: Tone = "plain"


@dataclass(frozen=True)
class Item:
    """One of a list of things that have a status, such as the checks of the audit."""

    status: str
    name: str
    tally: str = ""
    remark: str = ""
    blocks: Sequence["Plain"] = ()
    anchor: str = ""  # With one, a page folds the item, and a link to it opens it.
    max_lines: int | None = None  # On a terminal, the first being its name's.

    @property
    def title(self) -> str:
        return f"{self.name} ({self.tally})" if self.tally else self.name

    @property
    def tag(self) -> str:
        return self.status.replace("_", " ").upper()


@dataclass(frozen=True)
class Mark:
    """An estimate and its interval, as shares of the way along an axis."""

    value: float
    low: float | None
    high: float | None
    colour: str


@dataclass(frozen=True)
class Column:
    """One measure of a plot: a mark for each row that has one, and the numbers beside it."""

    title: str
    definition: str
    ticks: Sequence[str]  # At the start, the middle and the end of the axis.
    marks: Sequence[Mark | None]
    entries: Sequence[Entry]
    is_signed: bool = False  # Zero is in the middle.
    has_bars: bool = False  # For counts that estimate nothing, and so have no interval.


@dataclass(frozen=True)
class Plot:
    labels: Sequence[Entry]
    columns: Sequence[Column]
    is_wordy: bool = False  # Its numbers need a wider column.

    @property
    def table(self) -> Table:
        header = ["", *(f"{column.title} ({column.definition})" for column in self.columns)]
        entries = (column.entries for column in self.columns)
        return Table(header, list(zip(self.labels, *entries, strict=True)))


@dataclass(frozen=True)
class Curves:
    """A chart with axes, and the table that is both its legend and its numbers."""

    chart: dict[str, Any]  # In Vega-Lite. It holds numbers and colours, but no text of the logs.
    table: Table
    is_large: bool = False


@dataclass(frozen=True)
class Grid:
    """A table of counts, each shaded from 0 to 1. The first column holds names."""

    table: Table
    shades: Sequence[Sequence[float]]


@dataclass(frozen=True)
class Claim:
    """A result in one sentence, under its size."""

    size: str
    unit: str
    sentence: str
    evidence: str
    caveat: str | None
    flags: Sequence[str]  # The checks of the audit that warn of it. A page links to them.
    commands: Sequence[Command] = ()  # They lead to its runs.


@dataclass(frozen=True)
class Panel:
    """The results of one scope."""

    title: str
    subtitle: str
    is_simulated: bool
    blocks: Sequence["Block"]
    flags: Sequence[str] = ()
    commands: Sequence[Command] = ()


@dataclass(frozen=True)
class Fold:
    title: str
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    lede: str
    blocks: Sequence["Block"]
    is_open: bool = True  # Otherwise a page folds it, unless nothing else of a benchmark is open.


# Every form has these. The rest are drawn or folded, which takes a page.
Plain = str | Heading | Note | Command | Table | Topic | Item
Block = Plain | Plot | Curves | Grid | Claim | Panel | Fold

SIMULATED = Note("SIMULATED Invented data, which says nothing about real models.", "simulated")


def _is_number(text: str) -> bool:
    return text in ("", UNKNOWN) or bool(_NUMBER.match(text))
