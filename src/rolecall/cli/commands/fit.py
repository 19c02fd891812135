"""`rolecall fit`."""

from pathlib import Path

import click

from rolecall import studies
from rolecall.common import terminal
from rolecall.common.errors import RolecallError
from rolecall.common.options import db_option


@click.command("fit", short_help="Fit the models and bootstraps that a build leaves out.")
@db_option
def command(db: Path) -> None:
    """Run the analyses of debates that need a fit or random draws, and store their results.

    The draws are seeded. The results go to debate_fits, published_check and the report, and stay
    until a build changes the warehouse. The multilevel model needs the extra `bayes`. The exit
    status is 1 if it was refused for not converging; all else is still stored.
    """
    from rolecall.building.amend import amending, built_by_another_version
    from rolecall.common.project import find_project
    from rolecall.outputs.document.terminal import show
    from rolecall.warehouse.connection import open_warehouse
    from rolecall.warehouse.older import earlier_release

    parts = studies.parts("fits")
    with open_warehouse(db) as warehouse:
        if earlier_release(warehouse):
            raise built_by_another_version(db)
        chosen = [part for part in parts if part.has_inputs(warehouse)]
    if not chosen:
        needs = " or ".join(part.NEEDS for part in parts)
        raise RolecallError(f"There is nothing to fit in {db}: build a folder that has {needs}.")

    with terminal.progress() as report, amending(find_project(), db, report) as draft:
        for part in chosen:
            draft.fill(part.TABLE, part.fit(draft.connection, report))
        blocks = [block for part in chosen for block in part.summary(draft.connection)]
        refusals = [reason for part in chosen for reason in part.refusals(draft.connection)]
    show(terminal.console(), [*blocks, *draft.notes])
    if refusals:
        raise RolecallError(refusals[0])
