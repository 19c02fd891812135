"""What is printed in place of a result: the tests that failed, or the guesses that are in doubt."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rolecall.building.failures import DataTestsFailed, Failure
from rolecall.common import terminal
from rolecall.common.terminal import counted, listed, visible
from rolecall.outputs.document.model import Command, Item, Plain, Table
from rolecall.outputs.document.terminal import show

if TYPE_CHECKING:
    from rolecall.building.pairs.drafting import InDoubt
    from rolecall.formats.mapped.draft.entry import Choice

MAX_FAILURES = 5
MAX_CHOICES = 5
_IF_MEANT = {
    "id": "If that does name the problems:",
    "outcome": "If that is the grade:",
    "score": "If that is the score:",
    "repeat": "If they are independent runs:",
}


@contextmanager
def building() -> Iterator[terminal.Report]:
    """Shows a build's progress, and then any data tests that it failed."""
    try:
        with terminal.progress() as report:
            yield report
    except DataTestsFailed as error:
        show(terminal.console(stderr=True), _failed(error.failures))
        raise


def _failed(failures: Sequence[Failure]) -> Iterator[Plain]:
    def written(row: dict[str, object]) -> Command:
        """A failing row may have forty columns, so it is not tabulated."""
        fields = [f"{name}={visible('null' if v is None else v, 60)}" for name, v in row.items()]
        return Command(f"- {listed(fields, 8)}")

    for failure in failures[:MAX_FAILURES]:
        lines: list[Plain] = [failure.description, *map(written, failure.first_rows)]
        yield Item("failed", failure.name, counted(failure.n_rows, "row"), blocks=lines)
    if others := failures[MAX_FAILURES:]:
        yield f"Also failed: {', '.join(failure.name for failure in others)}"
    yield "To accept a failure, list it under `waivers` in rolecall.yml."


def questions(error: "InDoubt", command: Sequence[str]) -> Iterator[Plain]:
    doubts = error.doubts
    for doubt in doubts:
        yield doubt.note
        if rows := [(_fields(c), *c.counts) for c in doubt.choices[:MAX_CHOICES] if c.counts]:
            yield Table.written(["field", *error.names], rows)
    # Each command tries one choice of the first doubt, with the likeliest for each other flag.
    likeliest = [doubt.choices[0] for doubt in reversed(doubts[1:]) if doubt.choices]
    if choices := doubts[0].choices[:MAX_CHOICES]:
        yield "Say which is meant:" if choices[1:] else _IF_MEANT[choices[0].flag]
    for choice in choices:
        flags = {f"--{one.flag}": _fields(one) for one in (*likeliest, choice)}
        words = [*command, *(word for pair in flags.items() for word in pair)]
        yield Command(f"  {shlex.join(words)}")


def _fields(choice: "Choice") -> str:
    return ",".join(dict.fromkeys(choice.fields))
