"""One module for each command: `NAME.py`, with a click command called `command`.

Modules that start with an underscore are not commands. `rolecall --help` imports every command,
so import anything slow (DuckDB, pyarrow, dbt) inside the command's function.
"""
