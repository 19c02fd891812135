"""One module for each subcommand of `rolecall export`, with a click command called `command`.

Each takes its own `--db`. As in `rolecall.commands`, import anything slow inside the function.
"""
