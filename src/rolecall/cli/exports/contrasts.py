"""`rolecall export contrasts`."""

from pathlib import Path

import click

from rolecall.cli.exports._paper import paper_options, write


@click.command("contrasts", short_help="Arm against arm, as a Markdown or LaTeX table.")
@paper_options
@click.option(
    "--outcome",
    default="final",
    show_default=True,
    help="What to compare: first_pass, recovery or another outcome of paired_contrasts.",
)
def command(
    db: Path,
    form: str | None,
    out: Path | None,
    force: bool,
    outcome: str,
    **filters: tuple[str, ...],
) -> None:
    """Write the paired contrasts of one outcome, with counts, intervals, p-values and caveats."""
    from rolecall.outputs.export.paper_tables import contrast_table
    from rolecall.warehouse.connection import open_warehouse

    with open_warehouse(db) as warehouse:
        write(contrast_table(warehouse, outcome, filters), form, out, force)
