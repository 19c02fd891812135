"""A PostgreSQL server of the test's own, on loopback and behind a password."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest


def _programs():
    on_path = [Path(found).resolve()] if (found := shutil.which("pg_ctl")) else []
    for path in [*on_path, *sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))]:
        return path.parent
    pytest.fail("PostgreSQL is not installed; on Debian, run `apt-get install postgresql`.")


@contextmanager
def running_postgres():
    """Gives the superuser's URL, up to the database's name."""
    programs, password = _programs(), f"hunter@/{secrets.token_hex(8)}"
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root.
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # Not under pytest's folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="rolecall-postgres-") as home:
        Path(home, "password").write_text(password)
        if user:
            shutil.chown(home, user)
            shutil.chown(Path(home, "password"), user)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", "data", *arguments]
            subprocess.run(command, cwd=home, user=user, check=True, timeout=120)

        login = ["--username=admin", "--pwfile=password", "--auth=scram-sha-256"]
        run("initdb", *login, "--encoding=UTF8", "--no-locale", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -k '' -F"
        run("pg_ctl", "start", "--wait", "--log", "log", "--options", options)
        try:
            yield f"postgresql://admin:{quote(password, safe='')}@127.0.0.1:{port}/"
        finally:
            run("pg_ctl", "stop", "--mode", "immediate")
