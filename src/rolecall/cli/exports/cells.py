"""`rolecall export cells`."""

from pathlib import Path

import click

from rolecall.cli.exports._paper import paper_options, write


@click.command("cells", short_help="Accuracy by arm, as a Markdown or LaTeX table.")
@paper_options
def command(
    db: Path, form: str | None, out: Path | None, force: bool, **filters: tuple[str, ...]
) -> None:
    """Write each cell's first pass, recovery and final accuracy, with k/n and caveats."""
    from rolecall.outputs.export.paper_tables import cell_table
    from rolecall.warehouse.connection import open_warehouse

    with open_warehouse(db) as warehouse:
        write(cell_table(warehouse, filters), form, out, force)
