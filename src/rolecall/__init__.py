"""rolecall: from logs of LLM experiments to a warehouse in which every run is accounted for.

`build` and `open` give a `Warehouse`, whose `compare`, `audit` and `sql` answer questions.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rolecall.common.errors import RolecallError

if TYPE_CHECKING:
    from rolecall.api import Audit, Comparison, Warehouse, build, open

__all__ = ["Audit", "Comparison", "RolecallError", "Warehouse", "build", "open"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The interface loads on first use, so that importing rolecall costs nothing."""
        if name not in __all__:
            raise AttributeError(f"module 'rolecall' has no attribute {name!r}")
        return getattr(import_module("rolecall.api"), name)

    def __dir__() -> list[str]:
        return __all__
