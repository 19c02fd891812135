"""`rolecall sql`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rolecall.common import terminal
from rolecall.common.options import db_option, format_option, raw_option

if TYPE_CHECKING:
    from rolecall.warehouse.rows import Result


@click.command("sql", short_help="Answer a query from the warehouse.")
@click.argument("query", required=False)
@db_option
@format_option(["table", "csv", "json", "markdown"], "Default: table.", "table")
@click.option(
    "--max-rows",
    type=click.IntRange(min=0),
    default=100,
    show_default=True,
    help="Rows of a table to show; 0 for all. The other formats always have all.",
)
@raw_option
@click.option("--list", "list_analyses", is_flag=True, help="List the ready-made analyses.")
@click.option(
    "--tables", is_flag=True, help="List the tables that have rows, and what a row of each is."
)
def command(
    query: str | None,
    db: Path,
    form: str,
    max_rows: int,
    raw: bool,
    list_analyses: bool,
    tables: bool,
) -> None:
    """Answer QUERY from the warehouse, which is opened read-only.

    QUERY is SQL, a .sql file or the name of a ready-made analysis. Without it, the SQL is read
    from standard input.

    \b
      rolecall sql "select mcnemar_p(37, 3)"
      rolecall sql "from cell_summary" --format csv
      rolecall sql where_runs_were_lost
    """
    import duckdb

    from rolecall.warehouse import user_sql
    from rolecall.warehouse.connection import open_warehouse
    from rolecall.warehouse.marts import SIMULATED, filled_marts, has_simulated_data

    if list_analyses:
        analyses = user_sql.analyses()
        width = max(map(len, analyses), default=0)
        for name, path in analyses.items():
            click.echo(f"{name:{width}}  {user_sql.question(path)}")
        return
    if tables:
        if query:
            raise click.UsageError("Give a query or --tables, not both.")
        with open_warehouse(db) as warehouse:
            _print(filled_marts(warehouse), form, 0, raw)
        return
    if query is None and sys.stdin.isatty():
        raise click.UsageError("Give a query, or see --tables, and --list for ready-made ones.")
    sql = user_sql.read_query("-" if query is None else query)

    with open_warehouse(db, as_stored=query not in user_sql.analyses()) as warehouse:
        is_simulated = has_simulated_data(warehouse)
        try:
            _print(user_sql.run(warehouse, sql), form, max_rows, raw)
        except duckdb.InterruptException:
            raise KeyboardInterrupt from None
        except duckdb.Error as error:
            # DuckDB's message takes several lines to point at the fault, and may quote a log.
            raise click.ClickException(terminal.visible_lines(str(error))) from error
    if is_simulated:
        click.echo(SIMULATED, err=True)


def _print(result: "Result", form: str, max_rows: int, raw: bool) -> None:
    from rolecall.outputs import text_formats

    if form == "csv":
        terminal.write_lines(text_formats.csv_lines(result, raw=raw))
    elif form == "json":
        terminal.write_lines(text_formats.json_lines(result))
    elif form == "markdown":
        terminal.write_lines(text_formats.markdown_lines(result))
    elif result.columns == ["explain_key", "explain_value"]:
        terminal.write_lines(terminal.visible_lines(plan) for _, plan in result.rows)
    else:
        from rolecall.outputs.screen import print_table

        print_table(terminal.console(), result, max_rows or None)
