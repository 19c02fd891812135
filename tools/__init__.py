"""Tools for working on rolecall. They are not in the wheel."""
