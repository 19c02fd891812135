"""`rolecall validate`."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rolecall.common import terminal
from rolecall.common.errors import RolecallError
from rolecall.common.options import FOLDER, db_option
from rolecall.common.terminal import visible
from rolecall.outputs.document.model import Command, Item, Plain, Table

if TYPE_CHECKING:
    from rolecall.outputs.validation.run import Result

SITE_INDEX = ".rolecall-data-docs"


@click.command("validate", short_help="Check that each collection looks like a healthy campaign.")
@db_option
@click.option(
    "--docs",
    type=FOLDER,
    help="Where to write Data Docs. Default: the warehouse's name, then .validation.",
)
@click.option("--no-docs", is_flag=True, help="Write no Data Docs.")
@click.option(
    "--suites",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of your own suites, in place of rolecall's.",
)
@click.option(
    "--batch-rows",
    type=click.IntRange(min=1000),
    default=200_000,
    show_default=True,
    help="The most rows to hold in pandas at once.",
)
@click.option("--json", "as_json", is_flag=True, help="Print every result as JSON.")
def command(
    db: Path, docs: Path | None, no_docs: bool, suites: Path | None, batch_rows: int, as_json: bool
) -> None:
    """Run Great Expectations suites on each collection: ranges, null shares and distributions.

    Exits 1 if an expectation fails. One whose input was not logged is not checkable, which is
    neither a pass nor a failure.
    """
    from rolecall.common.project import find_project
    from rolecall.outputs.document.terminal import show
    from rolecall.outputs.files import replacing_folder
    from rolecall.outputs.validation.suites import load_suites
    from rolecall.warehouse.connection import open_warehouse

    site = None if no_docs else docs or db.with_name(f"{db.name}.validation")
    if site and site.exists() and not (site / SITE_INDEX).is_file() and any(site.iterdir()):
        raise click.ClickException(
            f"{visible(site)} holds files that `rolecall validate` did not write and was left "
            "alone; name another folder with --docs."
        )
    loaded = load_suites(suites or find_project() / "expectations")
    with open_warehouse(db) as warehouse, terminal.progress() as report:
        report("Loading Great Expectations", 0, 0)
        from rolecall.outputs.validation.engine import Engine
        from rolecall.outputs.validation.run import validate

        engine = Engine()
        results = validate(warehouse, loaded, engine, max_rows=batch_rows, report=report)
        if site:
            report("Writing Data Docs", 0, 0)
            with replacing_folder(site, True, SITE_INDEX) as (scratch, index):
                engine.write_docs(scratch)
                pages = filter(Path.is_file, scratch.rglob("*"))
                index |= {page.relative_to(scratch).as_posix(): {} for page in pages}

    if as_json:
        click.echo(json.dumps([asdict(result) for result in results], indent=2))
    else:
        show(terminal.console(), _screen(results, site))
    counts = Counter(result.status for result in results)
    if counts["failed"]:
        n_checked = counts["failed"] + counts["passed"]
        raise RolecallError(f"{counts['failed']:,} of {n_checked:,} expectations failed.")
    if not counts["passed"]:
        raise RolecallError("No expectation could be checked, because too little is logged.")


def _screen(results: list["Result"], site: Path | None) -> Iterator[Plain]:
    counts = Counter[tuple[str, str]]((result.collection, result.status) for result in results)
    rows = (
        [name, *(f"{counts[name, status]:,}" for status in ("passed", "failed", "not_checkable"))]
        for name in dict.fromkeys(result.collection for result in results)
    )
    yield Table.written(["collection", "passed", "failed", "not checkable"], rows)
    for result in results:
        if result.status == "failed":
            lines = [f"Expected: {result.expectation}", f"Found: {visible(result.observed, 300)}"]
            yield Item("failed", f"in {result.collection}, {result.suite}", blocks=lines)
    if any(result.status == "not_checkable" for result in results):
        yield "Not checkable: not logged, or too few rows. --json lists each result."
    if site:
        yield Command(f"Data Docs: {site / 'index.html'}")
