"""Keeps the sentences of the logs out of what is shared. `prose_pattern` says what one is."""

from functools import cache

import duckdb

from rolecall.common.project import project_vars


def masked(expression: str) -> str:
    """SQL for a text, or its digest if it is prose. The macro `quoted` gives the same digest."""
    return f"case when {is_prose(expression)} then {digest(expression)} else {expression} end"


def is_prose(expression: str) -> str:
    return f"regexp_matches({expression}, '{_pattern()}')"


def digest(expression: str) -> str:
    return f"'[text ' || left(md5({expression}), 12) || ']'"


def without_prose(text: str) -> str:
    if text.isascii() and not text.split()[1:]:
        return text
    # DuckDB matches, since Python's patterns have no classes of scripts.
    with duckdb.connect() as engine:
        readable = text.encode(errors="replace").decode()
        return str(engine.execute(f"select {masked('$1')}", [readable]).fetchall()[0][0])


@cache
def _pattern() -> str:
    return str(project_vars()["prose_pattern"])
