"""What `rolecall compare` prints in place of a verdict that would rest on a guess."""

import shlex
from collections.abc import Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from rolecall.building.pairs.drafting import InDoubt
from rolecall.common.terminal import print_trimmed, visible
from rolecall.formats.mapped.draft.entry import Choice

MAX_CHOICES = 5
_IF_MEANT = {
    "id": "If that does name the problems:",
    "outcome": "If that is the grade:",
    "score": "If that is the score:",
    "repeat": "If they are independent runs:",
}


def print_doubts(out: Console, error: InDoubt, command: Sequence[str]) -> None:
    doubts = error.doubts
    for doubt in doubts:
        print_trimmed(out, visible(doubt.note))
        table = Table("field", *map(visible, error.names), box=None, header_style="dim")
        for choice in doubt.choices[:MAX_CHOICES]:
            table.add_row(visible(_fields(choice)), *choice.counts)
        if any(choice.counts for choice in doubt.choices):
            print_trimmed(out, Padding(table, (0, 0, 0, 1), expand=False))
    # Each command tries one choice of the first doubt, with the likeliest for each other flag.
    likeliest = [doubt.choices[0] for doubt in reversed(doubts[1:]) if doubt.choices]
    if choices := doubts[0].choices[:MAX_CHOICES]:
        out.print("Say which is meant:" if choices[1:] else _IF_MEANT[choices[0].flag])
    for choice in choices:
        flags = {f"--{it.flag}": _fields(it) for it in (*likeliest, choice)}
        words = [*command, *(word for pair in flags.items() for word in pair)]
        out.print(f"  {visible(shlex.join(words))}", soft_wrap=True)


def _fields(choice: Choice) -> str:
    return ",".join(dict.fromkeys(choice.fields))
