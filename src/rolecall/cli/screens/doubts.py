"""What `rolecall compare` prints in place of a verdict that would rest on a guess."""

import shlex
from collections.abc import Iterator, Sequence

from rolecall.building.pairs.drafting import InDoubt
from rolecall.formats.mapped.draft.entry import Choice
from rolecall.outputs.document.model import Command, Plain, Table

MAX_CHOICES = 5
_IF_MEANT = {
    "id": "If that does name the problems:",
    "outcome": "If that is the grade:",
    "score": "If that is the score:",
    "repeat": "If they are independent runs:",
}


def questions(error: InDoubt, command: Sequence[str]) -> Iterator[Plain]:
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


def _fields(choice: Choice) -> str:
    return ",".join(dict.fromkeys(choice.fields))
