"""Options that several commands share."""

from pathlib import Path

import click

db_option = click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="ROLECALL_DB",
    default="rolecall.duckdb",
    help="The warehouse file. Default: $ROLECALL_DB, else rolecall.duckdb.",
)
