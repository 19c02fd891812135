"""`rolecall report`."""

from pathlib import Path

import click

from rolecall import studies
from rolecall.common.options import db_option, out_option
from rolecall.common.terminal import console, visible

_OURS = r"(?s).{0,2000}· rolecall report</title>"


@click.command("report", short_help="Write the results as one HTML page.")
@out_option("The page to write. An earlier one is replaced.", "rolecall-report.html")
@db_option
def command(out: Path, db: Path, force: bool) -> None:
    """Write the findings and results as one HTML page that works offline."""
    # A slip of the hand must not replace a warehouse or a trace.
    if out.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("the name must end in .html.", param_hint="--out")

    from rolecall.outputs.document.terminal import show
    from rolecall.outputs.files import write_file
    from rolecall.outputs.report.page import read
    from rolecall.warehouse.connection import open_warehouse

    with open_warehouse(db) as connection:
        report = read(connection, db, studies.parts("report"))
    write_file(out, report.page(), ours=_OURS, force=force)
    show(console(), report.screen())
    click.echo(f"Wrote {visible(out)}. Open it in a browser.")
