"""`rolecall export comparisons`."""

from pathlib import Path

import click

from rolecall.cli.exports._paper import measure_option, paper_options, write


@click.command("comparisons", short_help="Cell against cell, as a Markdown or LaTeX table.")
@paper_options
@measure_option
@click.option("--baseline", is_flag=True, help="Only the pairs with a baseline.")
def command(
    db: Path,
    form: str | None,
    out: Path | None,
    force: bool,
    baseline: bool,
    **filters: tuple[str, ...],
) -> None:
    """Write the paired differences in accuracy and scores, with intervals, p and verdicts."""
    from rolecall.outputs.export.measure_tables import comparison_table
    from rolecall.warehouse.connection import open_warehouse

    with open_warehouse(db) as warehouse:
        write(comparison_table(warehouse, filters, only_baseline=baseline), form, out, force)
