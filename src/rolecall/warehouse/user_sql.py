"""Reads a user's SQL, and runs it so that it changes no warehouse and installs nothing.

Opening the file read-only is not enough: COPY could still overwrite it, ATTACH open another for
writing, and INSTALL download an extension. This guards against slips; it is not a sandbox, and
a query may read any file that its user can.
"""

import json
import re
import sys
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection, Statement

from rolecall.common.errors import RolecallError
from rolecall.common.project import find_project
from rolecall.warehouse.rows import Result, streamed

_QUERY = r"(?:select|from|with|pivot|describe|summarize) "
_ANSWERS = {"SELECT", "EXPLAIN"}
# Here CREATE can only make temporary objects, and SET only variables.
_PREPARES = {"CREATE", "SET"}


def read_query(argument: str) -> str:
    """From the command line, a file, standard input or `analyses/`."""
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


def run(warehouse: DuckDBPyConnection, sql: str) -> Result:
    """The result of `sql`: one query, after any statements that prepare for it."""
    warehouse.execute("set python_enable_replacements = false; set lock_configuration = true")
    statements = warehouse.extract_statements(sql)
    kinds = [_kind(statement) for statement in statements]
    if refused := [kind for kind in kinds if kind not in _ANSWERS | _PREPARES]:
        raise RolecallError(
            f"`rolecall sql` only reads, so it refuses this {refused[0]}; "
            "use `rolecall export` to write files, or a DuckDB client to change the warehouse."
        )
    if any(kind in _ANSWERS for kind in kinds[:-1]):
        raise RolecallError("`rolecall sql` prints one result, so give one query, and put it last.")
    if not kinds or kinds[-1] not in _ANSWERS:
        raise RolecallError("`rolecall sql` only reads, and found no query to answer.")
    for statement in statements:
        warehouse.execute(statement)
    return streamed(warehouse)


def _kind(statement: Statement) -> str:
    """DuckDB's name for the statement, unless that hides what the statement does."""
    kind, words = statement.type.name, _words(statement.query)
    if re.search(r"(?:as|materialized) \( copy ", words):
        return "COPY"
    if kind == "EXPLAIN":  # With ANALYZE, it runs what it explains.
        is_query = re.match(r"explain (?:analy[sz]e )?" + _QUERY, words)
        return kind if is_query else "kind of EXPLAIN"
    if kind == "MULTI":  # Any statement with a PIVOT in it.
        kind = "SELECT" if re.match(r"(?:\( )*" + _QUERY, words) else words.split()[0].upper()
    if kind == "CREATE" and re.match(r"create (?:or replace )?persistent ", words):
        return "CREATE PERSISTENT"
    return words.split()[0].upper() if kind == "LOAD" else kind


def _words(sql: str) -> str:
    """How each token starts, in lower case and without comments: `select ' as x `."""
    content, token = sql.encode().lower(), re.compile(rb"\w+|.", re.S)
    starts = (at for at, kind in duckdb.tokenize(sql) if kind.name != "comment")
    found = filter(None, (token.match(content, at) for at in starts))
    return "".join(match[0].decode(errors="replace") + " " for match in found)
