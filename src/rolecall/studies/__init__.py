"""One subpackage for each published study. Shared code finds them here, and names none.

A study has any of these parts:

- `fetch`: `SOURCE`, where `rolecall fetch` finds its release.
- `report`: `section(marts)`; `CELLS`, a query for the cells that it shows in its own terms; and
  `METRICS`, the seed that describes its metrics.
- `fits`: what `rolecall fit` runs. `fit(warehouse, report)` gives the rows of the model `TABLE`,
  if `has_inputs(warehouse)`; `NEEDS` names those inputs; `summary` and `refusals` word the result.
- `exports`: one module for each subcommand that it adds to `rolecall export`.
"""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType


def parts(part: str) -> dict[str, ModuleType]:
    """The module called `part` of each study that has one, by the study's name."""
    names = {it.name: f"{__name__}.{it.name}.{part}" for it in iter_modules(__path__) if it.ispkg}
    return {study: import_module(name) for study, name in names.items() if find_spec(name)}
