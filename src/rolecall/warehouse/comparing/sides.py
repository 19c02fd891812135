"""Finds the cells of X and of Y in a warehouse, and pairs them within each benchmark."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import listed
from rolecall.warehouse.older import advice_to_rebuild
from rolecall.warehouse.rows import records

PARTS = ("collection", "actor_model", "arm")


@dataclass(frozen=True)
class Cell:
    cell_id: str
    collection: str
    benchmark_id: str
    actor_model: str
    arm: str

    @property
    def names(self) -> Iterator[str]:
        """Any of its collection, actor and arm, in that order and joined by slashes."""
        parts = [getattr(self, part) for part in PARTS]
        return ("/".join(some) for n in (1, 2, 3) for some in combinations(parts, n))


@dataclass(frozen=True)
class Side:
    name: str
    cells: Sequence[Cell]
    path: Path | None = None  # Where its logs lie, if it was given as a path.

    def on(self, benchmark: str) -> list[Cell]:
        return [cell for cell in self.cells if cell.benchmark_id == benchmark]


class Opened(NamedTuple):
    warehouse: DuckDBPyConnection
    x: Side
    y: Side
    read_as: Sequence[str] = ()  # How paths were read, where the user did not say.


def open_names(warehouse: DuckDBPyConnection, db: Path, x: str, y: str) -> Opened:
    require_comparisons(warehouse, db)
    cells = read_cells(warehouse)
    return Opened(warehouse, named_side(cells, x), named_side(cells, y))


def read_cells(warehouse: DuckDBPyConnection) -> list[Cell]:
    query = f"""
        select cell_id, benchmark_id, {", ".join(PARTS)} from main.cell_summary
        where n > 0
        order by cell_order
    """
    return [Cell(**row) for row in records(warehouse, query)]


def require_comparisons(warehouse: DuckDBPyConnection, db: Path) -> None:
    if not records(warehouse, "from main.problem_measures limit 1"):
        raise RolecallError(f"{db} has no result to compare.{advice_to_rebuild(warehouse)}")


def named_side(cells: Sequence[Cell], name: str) -> Side:
    """An arm's name wins over an actor's, and that over a collection's."""
    name = unicodedata.normalize("NFC", name)
    for part in reversed(PARTS):
        if found := [cell for cell in cells if getattr(cell, part) == name]:
            return Side(name, found)
    if found := [cell for cell in cells if name.replace(" / ", "/") in cell.names]:
        return Side(name, found)
    known = [
        f"{kind} {listed(names, 20)}"
        for kind, part in zip(("arms", "actors", "collections"), reversed(PARTS), strict=True)
        if (names := _distinct(cells, part))[1:] or part == "arm"
    ]
    raise RolecallError(f"Nothing in the warehouse is called {name}. It has {'; '.join(known)}.")


def pair_on(benchmark: str, x: Side, y: Side) -> tuple[Cell, Cell]:
    """The one pair of cells that the two sides can mean."""
    x_cells, y_cells = x.on(benchmark), y.on(benchmark)
    for side, cells in ((x, x_cells), (y, y_cells)):
        if side.path and cells[1:]:
            raise several_systems(side.path, short_names(cells), benchmark)
    pairs = [(one, other) for one, other in product(x_cells, y_cells) if one != other]
    if not pairs:
        raise RolecallError(f"{x.name} and {y.name} are the same runs; name two that differ.")
    # An arm that ran with several actors is held against the other arm with the same actor.
    fewest = min(len(_differing(pair)) for pair in pairs)
    alike = [pair for pair in pairs if len(_differing(pair)) == fewest]
    if alike[1:]:
        cells = list(dict.fromkeys(cell for pair in alike for cell in pair))
        name = dict(zip(cells, short_names(cells), strict=True))
        choices = listed([f"`{name[one]}` and `{name[other]}`" for one, other in alike], 8)
        raise RolecallError(
            f"{x.name} and {y.name} fit {len(alike):,} pairs of cells{on_benchmark(benchmark)}. "
            f"Name one pair: {choices}."
        )
    return alike[0]


def several_systems(path: Path, names: Sequence[str], benchmark: str = "unknown") -> RolecallError:
    return RolecallError(
        f"{path} holds {len(names):,} systems{on_benchmark(benchmark)}, and a path must be one: "
        f"{listed(names, 12)}. Name a file or folder inside it, or run `rolecall build` on it and "
        "compare by name, with --db."
    )


def short_names(cells: Sequence[Cell]) -> list[str]:
    """Each by the parts in which they differ."""
    parts = _differing(cells) or ["arm"]
    return ["/".join(getattr(cell, part) for part in parts) for cell in cells]


def _differing(cells: Sequence[Cell]) -> list[str]:
    return [part for part in PARTS if _distinct(cells, part)[1:]]


def _distinct(cells: Sequence[Cell], part: str) -> list[str]:
    return list(dict.fromkeys(getattr(cell, part) for cell in cells))


def on_benchmark(benchmark: str) -> str:
    return "" if benchmark == "unknown" else f" on {benchmark}"
