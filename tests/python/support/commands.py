"""Runs a command on a warehouse, in this process."""

from click.testing import CliRunner

from rolecall.cli import cli


def rolecall(warehouse, *arguments, status=0, input=None, **env):
    env = {"ROLECALL_DB": str(warehouse.path), "ROLECALL_DEBUG": None, "COLUMNS": "80"} | env
    result = CliRunner().invoke(cli, list(map(str, arguments)), input=input, env=env)
    assert result.exit_code == status, result.output
    return result
