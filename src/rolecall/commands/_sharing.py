"""Options of the commands that hand rows to other tools."""

import click

tables_option = click.option(
    "--table", "only", multiple=True, metavar="NAME", help="Only this mart. May be repeated."
)
no_text_option = click.option(
    "--no-text", is_flag=True, help="Leave out every column that holds a model's words."
)
raw_option = click.option(
    "--raw", is_flag=True, help="In CSV, do not guard text that looks like a formula."
)
