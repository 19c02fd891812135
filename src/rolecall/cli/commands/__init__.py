"""One module for each command: `NAME.py`, with a click command called `command`.

`rolecall --help` imports every command, so import anything slow inside the command's function.
"""
