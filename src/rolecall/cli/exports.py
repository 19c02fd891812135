"""The subcommands of `rolecall export` that every warehouse has: tables and charts for a paper."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from rolecall import studies
from rolecall.common import terminal
from rolecall.common.errors import RolecallError
from rolecall.common.options import db_option, force_option

_FORMS = {".md": "markdown", ".tex": "latex"}
_FILTERS = {"collection": "collection", "benchmark": "benchmark_id", "actor": "actor_model"}
# Tables and their notes, and nothing else: a paper into which one was pasted is not ours.
_OURS = (
    r"(% Needs \\usepackage\{booktabs\}\.\n(\\begin\{table\*\}\n(?>(?s:.*?)\\end\{table\*\}\n))+"
    r"|(SIMULATED.*)?(Accuracy by (arm|round): k/n|Leaderboard: rank|"
    r"What each (agent|tool) did, in all|Teams against a plain vote of k|"
    r"Corrected (means|comparisons)\b|"
    r"(Paired contrasts|Paired comparisons|Factor effects), as Y less X).*\n\n"
    r"(\|.*\n)+(\n[^#|\n].*\n)*)\Z"
)

_MEASURE = click.option(
    "--measure", multiple=True, help="Only this measure; repeatable. Default: pass and the scores."
)
_BASELINE = click.option("--baseline", is_flag=True, help="Only the pairs with a baseline.")
_OUTCOME = click.option(
    "--outcome",
    default="final",
    show_default=True,
    help="What to compare: first_pass, recovery or another outcome of paired_contrasts.",
)


def _table(name: str, subject: str, *own_options: Callable[[Any], Any]) -> click.Command:
    """The command for the function of `outputs.export.paper` that is called `name`."""

    @db_option
    @click.option(
        "--format",
        "form",
        type=click.Choice(list(_FORMS.values())),
        help="Default: latex for a .tex file, else markdown.",
    )
    @click.option(
        "--out",
        type=click.Path(dir_okay=False, path_type=Path),
        help="The .md or .tex file to write. Default: standard output.",
    )
    @force_option
    def write(db: Path, form: str | None, out: Path | None, force: bool, **options: Any) -> None:
        from rolecall.outputs.document import latex, markdown
        from rolecall.outputs.export import paper
        from rolecall.outputs.files import write_file
        from rolecall.outputs.report.marts import Marts
        from rolecall.warehouse.connection import open_warehouse

        if out and out.suffix.lower() not in _FORMS:
            raise click.UsageError("--out must end in .md or .tex.")
        columns = (*_FILTERS.values(), "measure")
        filters = {column: options.pop(column) for column in columns if column in options}
        with open_warehouse(db) as warehouse:
            table = getattr(paper, name)(Marts(warehouse), filters, **options)
        is_latex = (form or (out and _FORMS[out.suffix.lower()])) == "latex"
        text = latex.render([table]) if is_latex else markdown.render([table])
        if not out:
            terminal.write_lines(text.split("\n"))
            return
        write_file(out, f"{text}\n", ours=_OURS, force=force)
        click.echo(terminal.visible(f"Wrote {terminal.counted(len(table.rows), 'row')} to {out}."))

    for option in own_options:
        option(write)
    for flag, column in _FILTERS.items():
        click.option(f"--{flag}", column, multiple=True, help=f"Only this {flag}; repeatable.")(
            write
        )
    return click.command(name.replace("_", "-"), help=f"{subject}, as Markdown or LaTeX.")(write)


@click.command("charts", short_help="The report's charts, as SVG, PDF or PNG files.")
@db_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="rolecall-charts",
    show_default=True,
    help="The folder to write to. An earlier export there is replaced.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["svg", "pdf", "png"]),
    default="svg",
    help="Default: svg.",
)
@click.option(
    "--section", "only", multiple=True, help="All of this section, such as team; repeatable."
)
@click.option("--all", "is_whole", is_flag=True, help="Also those that the report folds away.")
@force_option
def _charts(
    db: Path, out: Path, form: str, only: tuple[str, ...], is_whole: bool, force: bool
) -> None:
    """Write the report's main charts as files, with their names, numbers and notes."""
    from rolecall.outputs.export.figures import figures
    from rolecall.outputs.files import replacing_folder
    from rolecall.outputs.report.page import read
    from rolecall.warehouse.connection import open_warehouse

    with open_warehouse(db) as warehouse:
        every = list(figures(read(warehouse, db, studies.parts("report").values())))
    known = dict.fromkeys(figure.section.anchor for figure in every)
    if not known:
        raise RolecallError("The report on this warehouse has no chart.")
    if unknown := [name for name in only if name not in known]:
        raise RolecallError(f"No chart is in {unknown[0]}; choose among {', '.join(known)}.")
    asked = [figure for figure in every if figure.section.anchor in (only or known)]
    chosen = asked if only or is_whole else [each for each in asked if each.is_main] or asked
    with replacing_folder(out, force) as (scratch, index), terminal.progress() as report:
        for done, figure in enumerate(chosen):
            report("Drawing", done, len(chosen))
            name = f"{done + 1:03}-{figure.stem}.{form}"
            (scratch / name).write_bytes(figure.drawn(form))
            index[name] = {"description": figure.title}
    more = f" --all adds {len(asked) - len(chosen):,} more." if asked[len(chosen) :] else ""
    written = terminal.counted(len(index), "chart")
    click.echo(terminal.visible(f"Wrote {written} to {out}.{more}"))


@click.command("to-label", short_help="A blind random sample of runs, for a person to grade.")
@db_option
@click.option(
    "--n", type=click.IntRange(1, 10**9), required=True, help="Problems of each benchmark."
)
@click.option("--seed", type=click.IntRange(0, 10**18), default=0, help="Another draw. Default: 0.")
@click.option("--benchmark", "benchmarks", multiple=True, help="Only this benchmark; repeatable.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="to-label.csv",
    show_default=True,
    help="The CSV file to write.",
)
@force_option
def _to_label(
    db: Path, n: int, seed: int, benchmarks: tuple[str, ...], out: Path, force: bool
) -> None:
    """Write every arm's run of N random problems, with neither the arm nor the judge's grade."""
    from rolecall.outputs.export.to_label import READ_BACK, sample, sheet, what_is_missing
    from rolecall.outputs.files import write_file
    from rolecall.warehouse.connection import open_warehouse

    if out.is_file() and not force:
        raise RolecallError(
            f"{out} may hold grades; name another file, or add --force to replace it."
        )
    with open_warehouse(db) as warehouse:
        rows = sample(warehouse, n, seed, list(benchmarks))
    write_file(out, sheet(rows), ours="", force=force)
    click.echo(terminal.visible(f"Wrote {terminal.counted(len(rows), 'run')} to {out}."))
    click.echo("\n".join([*what_is_missing(rows), READ_BACK.format(file=json.dumps(out.name))]))


COMMANDS = [
    _table("cells", "Accuracy by arm"),
    _table("contrasts", "Arm against arm", _OUTCOME),
    _table("leaderboard", "Ranks and cost", _MEASURE),
    _table("comparisons", "Cell against cell", _MEASURE, _BASELINE),
    _table("factor_effects", "Effects of factors", _MEASURE),
    _table("agents", "What each agent did"),
    _table("tools", "Tools' error rates"),
    _table("rounds", "Accuracy by round"),
    _table("votes", "Teams against a vote"),
    _table("corrected_means", "A judge's means, corrected", _MEASURE),
    _table("corrected_comparisons", "Its differences, corrected", _MEASURE),
    _to_label,
    _charts,
]
