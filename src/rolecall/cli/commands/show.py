"""`rolecall show`."""

from pathlib import Path

import click

from rolecall.cli.sides import Sides, reading_options
from rolecall.common import terminal
from rolecall.common.options import db_option


@click.command("show", short_help="Print one run as a timeline, or a problem's runs side by side.")
@click.argument("names", nargs=-1, metavar="[TRAJECTORY_ID | X Y]")
@db_option
@click.option("--full", is_flag=True, help="Print every text whole, and every run of a problem.")
@click.option("--problem", metavar="ID", help="Print the runs of this problem side by side.")
@click.option(
    "--benchmark", metavar="NAME", help="The problem's benchmark, if several have its id."
)
@reading_options
@click.option("--measure", hidden=True)  # It may have settled which field `compare` read.
def command(
    *,
    names: tuple[str, ...],
    db: Path,
    full: bool,
    problem: str | None,
    benchmark: str | None,
    config: Path | None,
    **fields: str | None,
) -> None:
    """Print one run's steps, how it ended and why, and the file and line that logged it.

    TRAJECTORY_ID may be the start of an id, or a trajectory_key, if only one run has it.

    With --problem, print the runs of X and Y side by side. They are two paths or two names, as in
    `rolecall compare`. Without them, print those of every cell in the warehouse.
    """
    if len(names) not in ((1,) if problem is None else (0, 2)):
        raise click.UsageError("Give one TRAJECTORY_ID, or --problem ID with or without X and Y.")
    from rolecall.cli.screens.runs import print_problem, print_run
    from rolecall.warehouse.connection import open_warehouse
    from rolecall.warehouse.lookup import elsewhere, find_problem, find_run
    from rolecall.warehouse.transcripts import transcripts

    if problem is None:
        with open_warehouse(db) as warehouse:
            run = find_run(warehouse, names[0])
            (told,), tables = transcripts(warehouse, [run]), elsewhere(warehouse, run)
        print_run(terminal.console(), told, tables, full=full)
        return
    if names:
        with Sides(names[0], names[1], db, config, fields).opened() as (warehouse, x, y, _):
            runs = find_problem(warehouse, problem, (x, y), benchmark=benchmark, full=full)
    else:
        with open_warehouse(db) as warehouse:
            runs = find_problem(warehouse, problem, (), benchmark=benchmark, full=full)
    print_problem(terminal.console(), runs, full=full)
