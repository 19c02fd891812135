"""What all commands share: discovery, errors and exit statuses."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from rolecall.cli import cli, commands
from rolecall.common.errors import RolecallError
from rolecall.common.terminal import visible


def test_help_imports_nothing_slow():
    script = (
        "import sys; from rolecall.cli import cli; cli(['--help'], standalone_mode=False); "
        "assert not {'dbt', 'duckdb', 'pyarrow', 'rich'} & set(sys.modules)"
    )
    assert b"build" in subprocess.check_output([sys.executable, "-c", script])


def test_a_new_module_is_a_new_command(tmp_path, monkeypatch):
    (tmp_path / "hello.py").write_text("import click\ncommand = click.Command('hello')")
    monkeypatch.setattr(commands, "__path__", [*commands.__path__, str(tmp_path)])
    assert CliRunner().invoke(cli, ["hello"]).exit_code == 0


@pytest.mark.parametrize("arguments", [["biuld"], ["_options"], ["build", "--fast"]])
def test_wrong_usage_exits_2(arguments):
    assert CliRunner().invoke(cli, arguments).exit_code == 2


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (RolecallError("No \x1b[2J."), 1, "Error: No \\x1b[2J.\n"),
        (PermissionError(13, "no", "x.duckdb"), 1, "Error: Permission denied: x.duckdb.\n"),
        (KeyboardInterrupt(), 130, ""),
        (
            ValueError("odd\nand long"),
            1,
            "Error: rolecall stopped on an unexpected ValueError (odd); "
            "set ROLECALL_DEBUG=1 to see where.\n",
        ),
    ],
)
def test_a_failure_is_one_sentence(monkeypatch, error, status, message):
    def fail(*_):
        raise error

    monkeypatch.setattr("rolecall.building.build.build", fail)
    result = CliRunner().invoke(cli, ["build"], env={"ROLECALL_DEBUG": None})
    assert (result.exit_code, result.stdout, result.stderr) == (status, "", message)


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "rolecall", "--version"]
    assert subprocess.run(command, stdout=writer, stderr=subprocess.PIPE).stderr == b""
    os.close(writer)


def test_visible_escapes_controls_and_keeps_other_scripts():
    assert visible("é数\x07\x9b\u202e\ud835\n") == r"é数\x07\x9b\u202e\ud835\n"
