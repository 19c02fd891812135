"""Printing: text from logs stays text, long names are cut, and long work shows its progress."""

import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

# Called with the name of the current step, the work done and the work in all (0 if unknown).
Report = Callable[[str, int, int], None]

# Controls, format marks (such as right-to-left overrides), surrogates and line separators.
_INVISIBLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}

MAX_NAME = 24  # Longer ones, as tools give their files, would bury the figures.
# Where a name may be cut: first between its fields, then between their words, then anywhere.
_CUTS = (r"([\s/_:,+]+|\.(?!\d)|(?<!\d)\.)", r"([\W_]+)", "()")


def visible(value: object, limit: int | None = None) -> str:
    """`value` on one line, with whatever could steer a terminal written as an escape."""
    text = str(value)
    if limit is not None and len(text) > limit:
        text = text[: limit - 3] + "..."
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _INVISIBLE else char for char in text
    )


def visible_lines(text: str) -> str:
    """As `visible`, but line breaks stay."""
    return "\n".join(map(visible, text.split("\n")))


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def listed(names: Sequence[str], limit: int) -> str:
    more = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more


def clipped(text: str, limit: int) -> str:
    """The start and the end, since that is where a message usually gives its answer."""
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]}\n[{len(text) - 2 * half:,} more characters]\n{text[-half:]}"


def shortened(names: Sequence[str], limit: int = MAX_NAME) -> list[str]:
    """Long names lose the start and the end that they share, and then their middles."""
    short = list(names)
    for cut in _CUTS:
        longest = max(map(len, short), default=0)
        # Whole fields go more readily, as `A` is a better name than `run1/wren-30b/A`.
        if longest <= (limit * 2 // 3 if cut == _CUTS[0] else limit):
            break
        parts = [re.split(cut, name) for name in short]  # Words and what divides them, in turn.
        for _ in ("start", "end") if len(set(names)) > 1 else ():
            are_shared = [len(set(column)) == 1 for column in zip(*parts, strict=False)]
            n_shared = [*are_shared[:-1], False].index(False) // 2 * 2
            parts = [some[n_shared:][::-1] for some in parts]
        rests = ["".join(some) for some in parts]
        if all(rests) and (longest > limit or all(re.search(r"[^\W\d]", s) for s in rests)):
            short = rests
        ends = [_ends(name, limit) for name in short]
        if cut != _CUTS[0] and len(set(ends)) == len(set(names)):
            return ends
    return short


def _ends(name: str, limit: int) -> str:
    if len(name) <= limit:
        return name
    half = limit // 2
    start, end = name[: half - 1], name[-half:]
    # Whole words where it can. One character more was taken, to see whether a word ends there.
    start = re.sub(r"(?<=.)[\W_][^\W_]*$", "", start, count=1)[: half - 2]
    end = re.sub(r"^[^\W_]*[\W_](?=.)", "", end, count=1)[1 - half :]
    return f"{start}...{end}"


def write_lines(lines: Iterable[str]) -> None:
    """Data for stdout: exact and in UTF-8, but made safe for a terminal."""
    sys.stdout.flush()
    if sys.stdout.isatty():
        sys.stdout.writelines(visible_lines(line) + "\n" for line in lines)
    else:
        for line in lines:
            sys.stdout.buffer.write(line.encode() + b"\n")
    sys.stdout.flush()


def first_line(error: object) -> str:
    """The gist of another library's error, to quote inside a sentence of ours."""
    return str(error).strip().partition("\n")[0].rstrip(".")


def console(*, stderr: bool = False) -> "Console":
    """A console that finds no markup or emoji in strings. Style with `rich.text.Text`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


@contextmanager
def progress() -> Iterator[Report]:
    """Progress on stderr: a bar that vanishes on a terminal, elsewhere one line for each step."""
    if not sys.stderr.isatty():
        yield _line_per_step()
        return

    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with Progress(*columns, console=console(stderr=True), transient=True) as bar:

        def report(step: str, done: int, total: int) -> None:
            if not bar.tasks or bar.tasks[0].description != step:
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(step, total=None)
            bar.update(bar.task_ids[0], completed=done, total=total or None)

        yield report


def _line_per_step() -> Report:
    seen: set[str] = set()

    def report(step: str, done: int, total: int) -> None:
        if step not in seen:
            seen.add(step)
            print(f"{step}...", file=sys.stderr, flush=True)

    return report
