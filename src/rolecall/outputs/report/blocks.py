"""What a page is made of. Every string is plain text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rolecall.outputs.report.charts import Chart


@dataclass(frozen=True)
class Entry:
    """A name or a number: the thing itself, its counts beside it, and small print below."""

    text: str
    counts: str = ""
    details: Sequence[str] = ()
    colour: str | None = None
    caveat: str | None = None


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Entry]]
    numeric: Sequence[int] = ()  # The columns to align right.

    @property
    def caveats(self) -> list[str]:
        return _caveats(entry for row in self.rows for entry in row)


@dataclass(frozen=True)
class Column:
    """One measure of a plot: a chart with one interval for each row, and the numbers beside it."""

    title: str
    definition: str
    chart: Chart
    ticks: Sequence[str]
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Plot:
    labels: Sequence[Entry]
    columns: Sequence[Column]
    is_wordy: bool = False  # Its numbers need a wider column.

    @property
    def caveats(self) -> list[str]:
        return _caveats(entry for column in self.columns for entry in column.entries)


@dataclass(frozen=True)
class Curves:
    """A chart with axes, and the table that is both its legend and its numbers."""

    chart: Chart
    table: Table
    is_large: bool = False


@dataclass(frozen=True)
class Panel:
    """The results of one scope."""

    title: str
    subtitle: str
    is_simulated: bool
    blocks: Sequence["Block"]
    flags: Sequence[str] = ()  # Checks that warn or fail on a row of the panel.


@dataclass(frozen=True)
class Fold:
    summary: str
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Claim:
    """A result in one sentence."""

    size: str
    unit: str
    sentence: str
    evidence: str
    caveat: str | None
    flags: Sequence[str]


@dataclass(frozen=True)
class Check:
    """The findings of one check, under the worst status among them."""

    name: str
    question: str
    status: str
    tally: str
    findings: Sequence["Finding | Text"]  # Advice that several share follows them as a text.
    n_left_out: int


@dataclass(frozen=True)
class Finding:
    status: str
    scope: str
    message: str
    waiver_reason: str | None


@dataclass(frozen=True)
class Flags:
    """Links to checks of the audit."""

    names: Sequence[str]


Block = Flags | Text | Heading | Table | Plot | Curves | Panel | Fold | Claim | Check


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    lede: str
    blocks: Sequence[Block]


def _caveats(entries: Iterable[Entry]) -> list[str]:
    return list(dict.fromkeys(entry.caveat for entry in entries if entry.caveat))
