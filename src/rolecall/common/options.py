"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

db_option = click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="ROLECALL_DB",
    default="rolecall.duckdb",
    help="The warehouse file. Default: $ROLECALL_DB, else rolecall.duckdb.",
)
tables_option = click.option(
    "--table", "only", multiple=True, metavar="NAME", help="Only this mart. May be repeated."
)
no_text_option = click.option(
    "--no-text", is_flag=True, help="Leave out every column that holds a model's words."
)
force_option = click.option(
    "--force", is_flag=True, help="Replace a file even if this command did not write it."
)
raw_option = click.option(
    "--raw", is_flag=True, help="In CSV, do not guard text that looks like a formula."
)


def folder_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives `out`, `form`, `no_text`, `raw` and `force` to a command that writes a folder."""
    out = click.option(
        "--out",
        type=click.Path(file_okay=False, path_type=Path),
        default="rolecall-export",
        show_default=True,
        help="The folder to write to. An earlier export there is replaced.",
    )
    form = click.option(
        "--format",
        "form",
        type=click.Choice(["parquet", "csv"]),
        default="parquet",
        help="Default: parquet, with zstd. CSV is UTF-8, with lists as JSON and times in UTC.",
    )
    return out(form(no_text_option(raw_option(force_option(command)))))
