"""Connects to PostgreSQL, and keeps the password out of everything that is said about it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import TupleRow

from rolecall.common.errors import RolecallError

Server = psycopg.Connection[TupleRow]

_DEFAULTS = {"connect_timeout": "15", "application_name": "rolecall"}
# With a bare @, / or ? in a password, part of it would be taken for the host, port or database.
_AMBIGUOUS_URL = re.compile(r"\w+://[^@/?]*[@/?].*@", re.S)
_ADVICE: dict[type, str] = {
    psycopg.errors.DependentObjectsStillExist: "drop what depends on it, and publish again",
    psycopg.errors.LockNotAvailable: "end the sessions that hold the tables, and publish again",
}


@contextmanager
def transaction(url: str) -> Iterator[Server]:
    """A connection whose work is committed together, or not at all."""
    settings = _parse(url)
    secrets = [settings.get("password"), settings.get("sslpassword"), os.environ.get("PGPASSWORD")]
    try:
        conninfo = psycopg.conninfo.make_conninfo(**(_DEFAULTS | settings))
        with psycopg.connect(conninfo, client_encoding="utf8") as server:
            yield server
    except psycopg.Error as error:
        said = [error.diag.message_primary or str(error), error.diag.message_detail]
        reason = ": ".join(filter(None, said))
        for secret in filter(None, secrets):
            reason = reason.replace(secret, "***").replace(quote(secret, safe=""), "***")
        reason = " ".join(reason.split()).rstrip(".")
        advice = f"; {_ADVICE[type(error)]}" if type(error) in _ADVICE else ""
        raise RolecallError(f"Publishing failed ({reason}){advice}.") from None


def _parse(url: str) -> dict[str, str]:
    try:
        settings = {} if _AMBIGUOUS_URL.match(url) else conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        settings = {}  # The parser's message quotes the address.
    if not settings:
        raise RolecallError(
            "That is not a PostgreSQL address; write postgresql://USER:PASSWORD@HOST/DATABASE, "
            "with any @, /, ? or % in a name or password percent-encoded."
        )
    return {key: str(value) for key, value in settings.items()}
