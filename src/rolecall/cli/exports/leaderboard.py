"""`rolecall export leaderboard`."""

from pathlib import Path

import click

from rolecall.cli.exports._paper import measure_option, paper_options, write


@click.command("leaderboard", short_help="Ranks and cost, as a Markdown or LaTeX table.")
@paper_options
@measure_option
def command(
    db: Path, form: str | None, out: Path | None, force: bool, **filters: tuple[str, ...]
) -> None:
    """Write each cell's rank and mean with their intervals, and its cost."""
    from rolecall.outputs.export.measure_tables import leaderboard_table
    from rolecall.warehouse.connection import open_warehouse

    with open_warehouse(db) as warehouse:
        write(leaderboard_table(warehouse, filters), form, out, force)
