"""`rolecall compare`."""

import math
import sys
from pathlib import Path

import click

from rolecall.cli.sides import Sides, reading_options
from rolecall.common import terminal
from rolecall.common.options import FILE, db_option, force_option


@click.command("compare", short_help="Say whether Y is better than X, from their logs.")
@click.argument("x")
@click.argument("y")
@db_option
@reading_options
@click.option("--measure", metavar="NAME", help="Default: pass, else the primary score.")
@click.option(
    "--benchmark", "benchmarks", multiple=True, metavar="NAME", help="Only this. May be repeated."
)
@click.option(
    "--problems",
    type=click.IntRange(min=0),
    metavar="N",
    default=5,
    help="List this many of the problems on which they disagree. Default: 5. 0 lists all.",
)
@click.option("--json", "as_json", is_flag=True, help="Print an object for each benchmark.")
@click.option("--markdown", is_flag=True, help="Print Markdown, for a pull request's comment.")
@click.option("--html", type=FILE, help="Also write a page with the disagreements' transcripts.")
@force_option
@click.option("--save", type=FILE, help="Keep the two paths' warehouse, for `audit` and `report`.")
@click.option(
    "--fail-on",
    type=click.Choice(["worse"]),
    help="Exit 1 if Y is worse, or lacks over 5% of X's problems.",
)
@click.option(
    "--margin",
    type=click.FloatRange(min=0),
    metavar="M",
    help="With --fail-on: exit 1 unless a loss of more than M is ruled out. 0.05 is 5 points.",
)
def command(
    *,
    x: str,
    y: str,
    db: Path,
    config: Path | None,
    measure: str | None,
    benchmarks: tuple[str, ...],
    problems: int,
    as_json: bool,
    markdown: bool,
    html: Path | None,
    force: bool,
    save: Path | None,
    fail_on: str | None,
    margin: float | None,
    **fields: str | None,
) -> None:
    """Say whether Y is better than the baseline X, at what cost, and what could undo that.

    X and Y are two files or folders of logs, each of one system. They need no warehouse, and leave
    nothing in the current folder. With --db, they are arms, actors or collections of a warehouse,
    or several of those joined as collection/actor/arm.
    """
    if as_json and markdown:
        raise click.UsageError("Give --json or --markdown, not both.")
    if margin is not None and not (fail_on and math.isfinite(margin)):
        raise click.UsageError("--margin takes a number, and goes with --fail-on worse.")
    from rolecall.outputs.comparison.digest import MAX_LISTED, digest, json_text
    from rolecall.outputs.comparison.gate import run_gate
    from rolecall.outputs.document.terminal import show
    from rolecall.warehouse.comparing.reading import read_results

    sides = Sides(x, y, db, config, fields | {"measure": measure}, save, force)
    arguments = [*sides.arguments, *(["--benchmark", *benchmarks] if len(benchmarks) == 1 else [])]
    limit = problems or None
    with sides.opened() as (warehouse, x_side, y_side, read_as):
        results = read_results(
            warehouse,
            x_side,
            y_side,
            measure=measure,
            benchmarks=benchmarks,
            max_disagreements=limit and max(limit, MAX_LISTED if html else 0),
        )
        gate = run_gate(warehouse, results, margin) if fail_on else None
        if html:
            from rolecall.outputs.comparison.page import PAGE_START, render_page
            from rolecall.outputs.files import write_file

            whole = digest(results, n_problems=0, gate=gate, read_as=read_as, is_whole=True)
            page = render_page(warehouse, results, whole, arguments)
            write_file(html, page, ours=PAGE_START, force=force)
    if as_json:
        terminal.write_lines([json_text(results, limit)])
        remarks = [f"{one.benchmark_id} is left out: {one.reason}." for one in results.left_out]
        for remark in (*remarks, *read_as, *(gate.failures if gate else ())):
            click.echo(terminal.visible(remark), err=True)
    else:
        worded = digest(results, n_problems=limit, gate=gate, read_as=read_as, arguments=arguments)
        if markdown:
            from rolecall.outputs.document import markdown as markdown_form

            terminal.write_lines(markdown_form.render(worded).split("\n"))
        else:
            show(terminal.console(), worded)
    if html:
        click.echo(f"Wrote {terminal.visible(html)}.", err=True)
    if gate and gate.failures:
        sys.exit(1)
