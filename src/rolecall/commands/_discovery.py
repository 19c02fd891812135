"""A click group whose commands are the modules of a package."""

import importlib
import pkgutil
from types import ModuleType
from typing import Any

import click


class PackageGroup(click.Group):
    """Each public module of `package` is one command, imported only when needed.

    The module `reuse_card` holds the command `reuse-card`, in a variable called `command`.
    """

    def __init__(self, *args: Any, package: ModuleType, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(self.package.__path__)
        names = (module.name for module in modules if not module.ispkg)
        return sorted(name.replace("_", "-") for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{self.package.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command
