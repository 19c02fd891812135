"""`rolecall publish`."""

from pathlib import Path

import click

from rolecall.common import terminal
from rolecall.common.options import db_option, no_text_option, tables_option


# click's own complaint about a surplus argument would print it, password and all.
@click.command(
    "publish",
    short_help="Copy the marts into PostgreSQL.",
    context_settings={"allow_extra_args": True},
)
@click.argument("postgres_url", envvar="ROLECALL_POSTGRES_URL")
@db_option
@click.option(
    "--schema",
    default="rolecall",
    show_default=True,
    help="The schema to fill: new, empty, or filled by an earlier publish.",
)
@tables_option
@no_text_option
@click.pass_context
def command(
    ctx: click.Context,
    postgres_url: str,
    db: Path,
    schema: str,
    only: tuple[str, ...],
    no_text: bool,
) -> None:
    """Copy the marts, with their types, keys and comments, into PostgreSQL in one transaction.

    POSTGRES_URL is postgresql://USER@HOST/DATABASE or a libpq connection string, and defaults to
    $ROLECALL_POSTGRES_URL. Give the password in $PGPASSWORD or ~/.pgpass to keep it out of the
    shell's history. Whatever was published to the schema before is replaced.
    """
    if ctx.args:
        raise click.UsageError("Give one address, in quotes if it has a space.")

    from rolecall.outputs.publish.schema import publish
    from rolecall.outputs.publish.server import transaction
    from rolecall.warehouse.connection import open_warehouse
    from rolecall.warehouse.marts import SIMULATED, has_simulated_data, whole_marts

    with open_warehouse(db) as warehouse:
        chosen = whole_marts(warehouse, text=not no_text, only=only)
        with transaction(postgres_url) as server, terminal.progress() as report:
            done = publish(warehouse, server, schema, chosen, report)
            place = f"the schema {schema} of {server.info.dbname} on {server.info.host}"
        is_simulated = has_simulated_data(warehouse)

    size = f"{terminal.counted(len(chosen), 'table')} and {terminal.counted(done.n_rows, 'row')}"
    click.echo(terminal.visible(f"Published {size} to {place}."))
    if done.n_with_nul:
        values = terminal.counted(done.n_with_nul, "value")
        click.echo(f"PostgreSQL cannot store NUL, so it became U+FFFD in {values}.")
    if done.refused_keys:
        click.echo(f"The rows do not allow PostgreSQL to declare {', '.join(done.refused_keys)}.")
    if is_simulated:
        click.echo(SIMULATED)
