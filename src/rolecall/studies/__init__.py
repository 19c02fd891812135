"""One subpackage for each published study. Shared code finds them here, and names none.

A study's package has `RELEASE`, and may have `GOLD`: the data sets that `rolecall fetch` gets.
`EXPORTS` names its modules that each add a subcommand to `rolecall export`. It may also have:

- `report`: `section(marts)`; `CELLS`, a query for the cells that it shows in its own terms; and
  `METRICS`, the seed that describes its metrics.
- `fits`: what `rolecall fit` runs. `fit(warehouse, report)` gives the rows of the model `TABLE`,
  if `has_inputs(warehouse)`; `NEEDS` names those inputs; `summary` and `refusals` word the result.
"""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType

# Fetched with the data, because its terms must travel with it.
PAPERWORK = ("README*", "LICENSE*", "NOTICE*", "CITATION*")


@dataclass(frozen=True)
class DataSet:
    repo_id: str
    credit: str
    licence: str
    patterns: tuple[str, ...] = ("*",)
    folder: str = ""  # Below the user's.

    def is_data(self, path: str) -> bool:
        return any(fnmatchcase(path, pattern) for pattern in self.patterns)

    def wants(self, path: str) -> bool:
        return self.is_data(path) or any(fnmatchcase(path, pattern) for pattern in PAPERWORK)


def packages() -> dict[str, ModuleType]:
    names = (module.name for module in iter_modules(__path__) if module.ispkg)
    return {name: import_module(f"{__name__}.{name}") for name in names}


def parts(part: str) -> list[ModuleType]:
    """The module called `part` of each study that has one."""
    names = (f"{study.__name__}.{part}" for study in packages().values())
    return [import_module(name) for name in names if find_spec(name)]
