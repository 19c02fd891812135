"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

db_option = click.option(
    "--db",
    type=FILE,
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


def config_option(text: str) -> Decorator:
    return click.option("--config", type=FILE, envvar="ROLECALL_CONFIG", help=text)


def out_option(text: str, default: str | None = None, kind: click.Path = FILE) -> Decorator:
    """Gives `out`, and `force` for what lies there already."""
    out = click.option("--out", type=kind, default=default, show_default=True, help=text)
    return lambda command: out(force_option(command))


def folder_option(default: str) -> Decorator:
    return out_option(
        "The folder to write to. An earlier export there is replaced.", default, FOLDER
    )


def format_option(forms: list[str], text: str, default: str | None = None) -> Decorator:
    return click.option("--format", "form", type=click.Choice(forms), default=default, help=text)


def table_file_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives `out`, `form`, `no_text`, `raw` and `force` to a command that writes tables."""
    text = "Default: parquet, with zstd. CSV is UTF-8, with lists as JSON and times in UTC."
    form = format_option(["parquet", "csv"], text, "parquet")
    return folder_option("rolecall-export")(form(no_text_option(raw_option(command))))
