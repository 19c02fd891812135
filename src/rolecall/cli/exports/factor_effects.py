"""`rolecall export factor-effects`."""

from pathlib import Path

import click

from rolecall.cli.exports._paper import measure_option, paper_options, write


@click.command("factor-effects", short_help="Effects of factors, as a Markdown or LaTeX table.")
@paper_options
@measure_option
def command(
    db: Path, form: str | None, out: Path | None, force: bool, **filters: tuple[str, ...]
) -> None:
    """Write the main effects and two-way interactions, with intervals and p-values."""
    from rolecall.outputs.export.measure_tables import factor_table
    from rolecall.warehouse.connection import open_warehouse

    with open_warehouse(db) as warehouse:
        write(factor_table(warehouse, filters), form, out, force)
