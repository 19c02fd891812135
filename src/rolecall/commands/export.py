"""`rolecall export`."""

import click

from rolecall.commands import exports
from rolecall.commands._discovery import PackageGroup


@click.group(
    "export",
    cls=PackageGroup,
    package=exports,
    invoke_without_command=True,
    short_help="Write results as files for other tools.",
)
@click.pass_context
def command(ctx: click.Context) -> None:
    """Write results as files for other tools."""
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())
