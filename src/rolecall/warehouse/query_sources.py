"""Where a query comes from: the command line, a file, standard input or `analyses/`."""

import json
import re
import sys
from pathlib import Path

from rolecall.common.errors import RolecallError


def read_query(argument: str) -> str:
    if argument == "-":
        return _decode(sys.stdin.buffer.read(), "Standard input")
    if re.fullmatch(r"\w+", argument):
        if path := analyses().get(argument):
            return path.read_text(encoding="utf-8")
        raise RolecallError(
            f"There is no analysis called {argument}; `rolecall sql --list` names them, "
            f'and `rolecall sql "from {argument}"` shows a table.'
        )
    if argument.lower().endswith(".sql") and (" " not in argument or _is_file(argument)):
        return _decode(Path(argument).read_bytes(), argument)
    return argument


def analyses() -> dict[str, Path]:
    """The queries that come with rolecall, by name."""
    from rolecall.common.project import find_project

    return {path.stem: path for path in sorted((find_project() / "analyses").glob("*.sql"))}


def question(analysis: Path) -> str:
    """An analysis opens with the question that it answers."""
    return analysis.read_text(encoding="utf-8").partition("\n")[0].removeprefix("-- ")


def _is_file(argument: str) -> bool:
    try:
        return Path(argument).is_file()
    except OSError:  # A long query is too long for a name.
        return False


def _decode(content: bytes, name: str) -> str:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        text = None
    # DuckDB would stop reading at a NUL, and answer the part before it.
    if text is None or "\0" in text:
        raise RolecallError(f"{name} is not UTF-8 text; save the query as UTF-8.")
    return text.replace("\r\n", "\n")
