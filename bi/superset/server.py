"""A throwaway Superset on loopback, with a made-up password and its state in a temporary folder."""

import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import requests

USER = "admin"
PROGRAMS = Path(sys.executable).parent


@contextmanager
def running_superset(home):
    """Gives the server's address and the password of `USER`."""
    password, log = secrets.token_urlsafe(12), home / "superset.log"
    environment = os.environ | {
        "SUPERSET_HOME": str(home),
        "SUPERSET_CONFIG_PATH": str(Path(__file__).with_name("superset_config.py")),
        "SUPERSET_SECRET_KEY": secrets.token_hex(32),
    }
    person = ["--firstname=Local", "--lastname=Admin", "--email=admin@example.invalid"]
    admin = ["fab", "create-admin", f"--username={USER}", f"--password={password}", *person]
    with log.open("w") as output, socket.create_server(("127.0.0.1", 0)) as listener:
        options = {"env": environment, "cwd": home, "stdout": output, "stderr": output}
        for step in (["db", "upgrade"], admin, ["init"]):
            if subprocess.run([PROGRAMS / "superset", *step], **options).returncode:
                sys.exit(f"{log.read_text()[-3000:]}\n`superset {step[0]}` failed.")

        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        command = [PROGRAMS / "gunicorn", f"--bind=fd://{listener.fileno()}", "--threads=4"]
        command += ["--timeout=300", "superset.app:create_app()"]
        server = subprocess.Popen(command, pass_fds=[listener.fileno()], **options)
        try:
            _wait_for(address, server, log)
            yield address, password
        finally:
            server.terminate()
            server.wait()


def _session():
    session = requests.Session()
    session.trust_env = False  # A proxy has no business with loopback.
    return session


def _wait_for(address, server, log):
    deadline = time.monotonic() + 300
    while server.poll() is None and time.monotonic() < deadline:
        try:
            _session().get(f"{address}/health", timeout=2)
            return
        except requests.RequestException:
            time.sleep(1)
    sys.exit(f"{log.read_text()[-3000:]}\nSuperset did not start.")


def log_in(address, password):
    """A function that calls Superset's API and gives its answer."""
    session = _session()

    def call(method, path, **options):
        response = session.request(method, f"{address}/api/v1/{path}", timeout=300, **options)
        if not response.ok:
            sys.exit(f"{method} {path} gave {response.status_code}: {response.text[:2000]}")
        return response.json()

    login = {"username": USER, "password": password, "provider": "db"}
    token = call("POST", "security/login", json=login)["access_token"]
    session.headers["Authorization"] = f"Bearer {token}"
    session.headers["X-CSRFToken"] = call("GET", "security/csrf_token/")["result"]
    return call
