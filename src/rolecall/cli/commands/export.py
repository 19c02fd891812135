"""`rolecall export`."""

from typing import Any

import click
from click.core import ParameterSource

from rolecall import studies
from rolecall.cli import exports
from rolecall.cli.discovery import PackageGroup
from rolecall.common.options import db_option, folder_options, tables_option


@click.group(
    "export",
    cls=PackageGroup,
    packages=studies.parts("exports").values(),
    commands=exports.COMMANDS,
    invoke_without_command=True,
    short_help="Write the marts as files, or tables for a paper.",
)
@db_option
@folder_options
@tables_option
@click.pass_context
def command(ctx: click.Context, /, **options: Any) -> None:
    """Write the marts as Parquet or CSV files, or run one of the commands below."""
    if not ctx.invoked_subcommand:
        from rolecall.outputs.export.tables import export_marts

        export_marts(**options)
    elif any(ctx.get_parameter_source(name) is ParameterSource.COMMANDLINE for name in ctx.params):
        raise click.UsageError(f"Put the options after `{ctx.invoked_subcommand}`.")
