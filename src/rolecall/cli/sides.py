"""X and Y as `compare` and `show --problem` take them: two paths, or two names in a warehouse."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from rolecall.common import terminal
from rolecall.common.errors import RolecallError
from rolecall.common.options import config_option

if TYPE_CHECKING:
    from rolecall.warehouse.comparing.sides import Opened

_CONFIG_HELP = "One mapping for both paths, in place of a rolecall.yml in or above each."
_FIELD_HELP = {
    "id": "Without a mapping: the field with the problem's id. A,B gives X's and Y's.",
    "outcome": "Likewise, the field with a pass or a fail.",
    "score": "Likewise, the field with the number to compare.",
    "repeat": "Likewise, the field that numbers independent runs of a problem.",
}


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives `config`, and the fields that say how to read two paths without one."""
    for flag, text in reversed(_FIELD_HELP.items()):
        command = click.option(f"--{flag}", metavar="FIELD", help=text)(command)
    return config_option(_CONFIG_HELP)(command)


@dataclass(frozen=True)
class Sides:
    x: str
    y: str
    db: Path
    config: Path | None
    fields: Mapping[str, str | None]  # The fields of `reading_options`, and --measure.
    save: Path | None = None
    force: bool = False

    @property
    def are_paths(self) -> bool:
        return not _was_given("db") and Path(self.x).exists() and Path(self.y).exists()

    @property
    def arguments(self) -> list[str]:
        """What names the same two to another command."""
        if self.are_paths:
            return [self.x, self.y, *_given_options("config", *self.fields)]
        return [self.x, self.y, *_given_options("db")]

    @contextmanager
    def opened(self) -> Iterator["Opened"]:
        with ExitStack() as stack:
            yield self._open_paths(stack) if self.are_paths else self._open_names(stack)

    def _open_paths(self, stack: ExitStack) -> "Opened":
        from rolecall.building.pairs.drafting import InDoubt
        from rolecall.building.pairs.paths import open_paths
        from rolecall.cli.screens.refusals import building, questions
        from rolecall.outputs.document.terminal import show

        fields = {flag: value for flag, value in self.fields.items() if value}
        x, y = Path(self.x), Path(self.y)
        try:
            with building() as report:
                paths = open_paths(x, y, self.config, fields, self.save, report, force=self.force)
                return stack.enter_context(paths)
        except InDoubt as error:
            context = click.get_current_context()
            command = ["rolecall", str(context.command.name), self.x, self.y]
            command += _given_options(*context.params)
            show(terminal.console(stderr=True), questions(error, command))
            raise

    def _open_names(self, stack: ExitStack) -> "Opened":
        from rolecall.warehouse.comparing.sides import open_names
        from rolecall.warehouse.connection import open_warehouse

        is_for_paths = _given_options("config", "save", *_FIELD_HELP)
        if is_for_paths and _was_given("db"):
            raise click.UsageError(f"{is_for_paths[0]} is for two paths; --db is for two names.")
        missing = [side for side in (self.x, self.y) if not Path(side).exists()]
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


def _given_options(*names: str) -> list[str]:
    """Those of these options that were on the command line, as they would be typed again."""
    context, words = click.get_current_context(), []
    for option in context.command.params:
        if isinstance(option, click.Option) and option.name in names and _was_given(option.name):
            given = context.params[option.name]
            for value in given if option.multiple else [given]:
                words += [option.opts[0]] if option.is_flag else [option.opts[0], str(value)]
    return words


def _was_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is ParameterSource.COMMANDLINE
