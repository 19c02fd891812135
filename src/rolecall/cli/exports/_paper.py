"""What the commands that write a table for a paper share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rolecall.common import terminal
from rolecall.common.options import db_option, force_option
from rolecall.outputs.files import write_file

if TYPE_CHECKING:
    from rolecall.outputs.export.typeset import PaperTable

_FORMS = {".md": "markdown", ".tex": "latex"}
_FILTERS = {"collection": "collection", "benchmark": "benchmark_id", "actor": "actor_model"}
# Tables and their notes, and nothing else: a paper into which one was pasted is not ours.
_OURS = (
    r"(% Needs \\usepackage\{booktabs\}\.\n(\\begin\{table\*\}\n(?>(?s:.*?)\\end\{table\*\}\n))+"
    r"|(SIMULATED.*)?(Accuracy by arm: k/n|Leaderboard: rank|"
    r"(Paired contrasts|Paired comparisons|Factor effects), as Y less X).*\n\n"
    r"(\|.*\n)+(\n[^#|\n].*\n)*)\Z"
)

measure_option = click.option(
    "--measure", multiple=True, help="Only this measure; repeatable. Default: pass and the scores."
)


def paper_options(function: Callable[..., None]) -> Callable[..., None]:
    """Gives `db`, `form`, `out` and `force`, and a filter named after each column that has one."""
    options: list[Callable[[Any], Any]] = [
        db_option,
        click.option(
            "--format",
            "form",
            type=click.Choice(list(_FORMS.values())),
            help="Default: latex for a .tex file, else markdown.",
        ),
        click.option(
            "--out",
            type=click.Path(dir_okay=False, path_type=Path),
            help="The .md or .tex file to write. Default: standard output.",
        ),
        force_option,
        *(
            click.option(f"--{name}", column, multiple=True, help=f"Only this {name}; repeatable.")
            for name, column in _FILTERS.items()
        ),
    ]
    for option in reversed(options):
        function = option(function)
    return function


def write(table: "PaperTable", form: str | None, out: Path | None, force: bool) -> None:
    from rolecall.outputs.export.typeset import as_latex, as_markdown

    if out and out.suffix.lower() not in _FORMS:
        raise click.UsageError("--out must end in .md or .tex.")
    form = form or (_FORMS[out.suffix.lower()] if out else "markdown")
    table = table.without_empty_columns()
    lines = as_latex(table) if form == "latex" else as_markdown(table)
    if not out:
        terminal.write_lines(lines)
        return
    write_file(out, "".join(f"{line}\n" for line in lines), ours=_OURS, force=force)
    click.echo(terminal.visible(f"Wrote {terminal.counted(len(table.rows), 'row')} to {out}."))
