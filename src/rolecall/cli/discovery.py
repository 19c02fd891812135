"""A click group whose commands are the modules of some packages."""

import importlib
import pkgutil
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import click


class PackageGroup(click.Group):
    """Each public module of `packages` is one more command, imported only when needed.

    The module `reuse_card` holds the command `reuse-card`, in a variable called `command`.
    """

    def __init__(self, *args: Any, packages: Iterable[ModuleType], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.packages = tuple(packages)

    def _modules(self) -> dict[str, str]:
        return {
            module.name.replace("_", "-"): f"{package.__name__}.{module.name}"
            for package in self.packages
            for module in pkgutil.iter_modules(package.__path__)
            if not module.ispkg and not module.name.startswith("_")
        }

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*self.commands, *self._modules()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = self._modules().get(cmd_name)
        return importlib.import_module(module).command if module else self.commands.get(cmd_name)
