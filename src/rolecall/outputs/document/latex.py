"""A document's tables as LaTeX, to be put into a paper."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from rolecall.common.terminal import visible
from rolecall.outputs.document.model import Entry, Table
from rolecall.outputs.numbers import MINUS, UNKNOWN

LINES_PER_FLOAT = 32  # A float cannot break across pages: rows that overflow it are lost.

_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "#$%&_{}"}
    # At the start of a row, the line break before it would take these as arguments.
    | {char: "{" + char + "}" for char in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
    }
)
_SHRINK_TO_FIT = r"""% With graphicx, a table that is too wide shrinks to fit.
\providecommand{\resizebox}[3]{#3}
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"""


def render(tables: Iterable[Table]) -> str:
    return "\n".join([r"% Needs \usepackage{booktabs}.", *chain(*map(_floats, tables))])


def escaped(text: str) -> str:
    return re.sub(r"-(?=-)", "-{}", visible(text).translate(_ESCAPES))


def _floats(table: Table) -> Iterator[str]:
    marks = {caveat: rf"\textsuperscript{{{mark}}}" for caveat, mark in table.marks.items()}
    columns, lines = table.columns, table.lines

    def cell(entry: Entry, column: tuple[str, bool]) -> str:
        text = "n/a" if entry.in_line == UNKNOWN else entry.in_line
        pieces = MINUS.split(text) if column[1] else [text]
        return "$-$".join(map(escaped, pieces)) + marks.get(entry.caveat or "", "")

    caption = escaped(table.caption)
    while lines:
        body, group, caveats = list[str](), None, set[str | None]()
        while lines and len(body) < LINES_PER_FLOAT:
            own_group, entries = lines.pop(0)
            if own_group != group:
                heading = (
                    rf"\multicolumn{{{len(columns)}}}{{l}}{{\textit{{{escaped(own_group)}}}}} \\"
                )
                body.append(f"\\midrule\n{heading}" if own_group else r"\midrule")
            # The braces keep booktabs from reading a leading parenthesis as an option.
            body.append(rf"{{}}{' & '.join(map(cell, entries, columns))} \\")
            group, caveats = own_group, caveats | {entry.caveat for entry in entries}
        yield from (r"\begin{table*}", r"\centering\scriptsize\setlength{\tabcolsep}{4pt}")
        yield from [rf"\caption{{{caption}}}", _SHRINK_TO_FIT][0 if table.caption else 1 :]
        sides = "".join("r" if is_numeric else "l" for _, is_numeric in columns)
        yield from (rf"\begin{{tabular}}{{{sides}}}", r"\toprule")
        yield rf"{' & '.join(escaped(name) for name, _ in columns)} \\"
        yield from (*body, r"\bottomrule", r"\end{tabular}}\par\smallskip\raggedright")
        yield from (rf"{escaped(note)}\par" for note in table.notes)
        yield from (
            rf"{mark}{escaped(text)}\par" for text, mark in marks.items() if text in caveats
        )
        yield r"\end{table*}"
        caption = f"{escaped(table.caption)} (Continued.)"
