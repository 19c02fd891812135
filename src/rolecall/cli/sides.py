"""X and Y as `compare` and `show --problem` take them: two paths, or two names in a warehouse."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from rolecall.common import terminal
from rolecall.common.errors import RolecallError

if TYPE_CHECKING:
    from rolecall.warehouse.comparing.sides import Opened

config_option = click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="ROLECALL_CONFIG",
    help="One mapping for both paths, in place of a rolecall.yml in or above each.",
)


@dataclass(frozen=True)
class Sides:
    x: str
    y: str
    db: Path
    config: Path | None
    save: Path | None = None

    @property
    def are_paths(self) -> bool:
        return not _was_given("db") and Path(self.x).exists() and Path(self.y).exists()

    @property
    def arguments(self) -> list[str]:
        """What names the same two to another command."""
        if self.are_paths:
            return [self.x, self.y, *["--config", str(self.config)] * _was_given("config")]
        return [self.x, self.y, *["--db", str(self.db)] * _was_given("db")]

    @contextmanager
    def opened(self) -> Iterator["Opened"]:
        with ExitStack() as stack:
            yield self._open_paths(stack) if self.are_paths else self._open_names(stack)

    def _open_paths(self, stack: ExitStack) -> "Opened":
        from rolecall.building.failures import DataTestsFailed
        from rolecall.building.pairs.paths import open_paths
        from rolecall.cli.screens.build import print_failures

        try:
            with terminal.progress() as report:
                paths = open_paths(Path(self.x), Path(self.y), self.config, self.save, report)
                return stack.enter_context(paths)
        except DataTestsFailed as error:
            print_failures(terminal.console(stderr=True), error.failures)
            raise

    def _open_names(self, stack: ExitStack) -> "Opened":
        from rolecall.warehouse.comparing.sides import open_names
        from rolecall.warehouse.connection import open_warehouse

        is_for_paths = self.save or _was_given("config")
        if is_for_paths and _was_given("db"):
            raise click.UsageError("--config and --save are for two paths; --db is for two names.")
        missing = [it for it in (self.x, self.y) if not Path(it).exists()]
        if not _was_given("db") and (is_for_paths or not self.db.exists()):
            raise RolecallError(
                f"There is no file or folder at {missing[0]}. To compare arms or actors by name, "
                "give their warehouse with --db."
            )
        warehouse = stack.enter_context(open_warehouse(self.db))
        try:
            return open_names(warehouse, self.db, self.x, self.y)
        except RolecallError as error:
            if len(missing) == 1 and not _was_given("db"):
                raise RolecallError(f"There is no file or folder at {missing[0]}.") from error
            raise


def _was_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is ParameterSource.COMMANDLINE
