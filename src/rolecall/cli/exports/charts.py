"""`rolecall export charts`."""

from pathlib import Path

import click

from rolecall import studies
from rolecall.common import terminal
from rolecall.common.errors import RolecallError
from rolecall.common.options import db_option, force_option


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
    "--section", "only", multiple=True, help="Only this section, such as leaderboard; repeatable."
)
@force_option
def command(db: Path, out: Path, form: str, only: tuple[str, ...], force: bool) -> None:
    """Write each chart of the report as a file, with its names, numbers and notes."""
    from rolecall.outputs.export.figures import figures
    from rolecall.outputs.export.folder import replacing_export
    from rolecall.outputs.report.marts import Marts
    from rolecall.outputs.report.page import sections
    from rolecall.warehouse.connection import open_warehouse

    reports = studies.parts("report").values()
    with open_warehouse(db) as warehouse:
        every = list(figures(sections(Marts(warehouse, reports), reports)))
    known = dict.fromkeys(figure.section.anchor for figure in every)
    if not known:
        raise RolecallError("The report on this warehouse has no chart.")
    if unknown := [name for name in only if name not in known]:
        raise RolecallError(f"No chart is in {unknown[0]}; choose among {', '.join(known)}.")
    with replacing_export(out, force) as (scratch, index), terminal.progress() as report:
        for done, figure in enumerate(every):
            if figure.section.anchor in (only or known):
                report("Drawing", done, len(every))
                name = f"{done + 1:03}-{figure.stem}.{form}"
                (scratch / name).write_bytes(figure.drawn(form))
                index[name] = {"description": f"{figure.title} ({figure.panel.subtitle})"}
    click.echo(terminal.visible(f"Wrote {terminal.counted(len(index), 'chart')} to {out}."))
