"""Tables for a paper, in Markdown or LaTeX, with their notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter

from jinja2 import Environment, PackageLoader

from rolecall.outputs.escaping import for_latex, for_markdown
from rolecall.outputs.text_formats import markdown_table

# A LaTeX float cannot break across pages: rows that overflow it are lost.
LINES_PER_FLOAT = 32
MISSING = "n/a"


@dataclass(frozen=True)
class PaperRow:
    group: str
    cells: Sequence[str]
    caveats: Sequence[str] = ()

    def marks(self, numbers: dict[str, int]) -> str:
        return ",".join(map(str, sorted({numbers[caveat] for caveat in self.caveats})))


@dataclass(frozen=True)
class PaperTable:
    """All strings are plain text. The first column names the row, and the rest hold numbers."""

    caption: str
    header: Sequence[str]
    rows: Sequence[PaperRow]
    notes: Sequence[str]

    def without_empty_columns(self) -> "PaperTable":
        kept = [
            i
            for i in range(len(self.header))
            if not i or any(row.cells[i] != MISSING for row in self.rows)
        ]
        rows = [replace(row, cells=[row.cells[i] for i in kept]) for row in self.rows]
        return replace(self, header=[self.header[i] for i in kept], rows=rows)

    def caveats(self, rows: Sequence[PaperRow]) -> dict[str, int]:
        """The caveats of some rows, numbered over the whole table."""
        every = dict.fromkeys(caveat for row in self.rows for caveat in row.caveats)
        used = {caveat for row in rows for caveat in row.caveats}
        return {caveat: number for number, caveat in enumerate(every, 1) if caveat in used}


def as_markdown(table: PaperTable) -> Iterator[str]:
    caveats = table.caveats(table.rows)
    lines = []
    for group, rows in groupby(table.rows, attrgetter("group")):
        lines.append([f"**{for_markdown(group.strip())}**", *[""] * (len(table.header) - 1)])
        for row in rows:
            name, *numbers = map(for_markdown, row.cells)
            lines.append(
                [f"{name}<sup>{row.marks(caveats)}</sup>" if row.caveats else name, *numbers]
            )
    yield from (for_markdown(table.caption), "")
    yield from markdown_table(table.header, [i > 0 for i in range(len(table.header))], lines)
    for note in table.notes:
        yield from ("", for_markdown(note))
    for caveat, number in caveats.items():
        yield from ("", f"<sup>{number}</sup> {for_markdown(caveat)}")


def as_latex(table: PaperTable) -> list[str]:
    floats: list[list[PaperRow]] = [[]]
    for row in table.rows:
        if len(floats[-1]) + len({it.group for it in floats[-1]}) >= LINES_PER_FLOAT:
            floats.append([])
        floats[-1].append(row)
    # Jinja's own delimiters are TeX's braces. `finalize` escapes every value that is printed.
    delimiters = ("<%", "%>", "<<", ">>", "<#", "#>")
    loader = PackageLoader("rolecall.outputs.export")
    environment = Environment(*delimiters, trim_blocks=True, finalize=for_latex, loader=loader)
    return (
        environment.get_template("table.tex.jinja").render(table=table, floats=floats).splitlines()
    )
