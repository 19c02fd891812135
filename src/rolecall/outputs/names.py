"""What cells and pairs are called in the report and in a paper's tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Row = Mapping[str, Any]
_PARTS = ("actor_model", "arm", "collection")


class Names:
    """An arm goes by its label, and a cell by what tells it from the others of its benchmark."""

    def __init__(self, cells: Sequence[Row]) -> None:
        self._cells = {cell["cell_id"]: cell for cell in cells}
        labels = {(cell["arm_label"] or cell["arm"], cell["arm"]) for cell in cells}
        self._uses = Counter(label for label, _ in labels)
        self._level_labels = {
            (cell["collection"], cell["arm"]): self.arm(cell["cell_id"]) for cell in cells
        }
        benchmarks = defaultdict(list)
        for cell in cells:
            benchmarks[cell["benchmark_id"]].append(cell)
        self._telling = {name: _differing(group) for name, group in benchmarks.items()}

    def arm(self, cell_id: str) -> str:
        """A label that two arms share goes with the arm's own name."""
        cell = self._cells[cell_id]
        arm, label = str(cell["arm"]), cell["arm_label"]
        return f"{label} ({arm})" if label and self._uses[label] > 1 else label or arm

    def cell(self, cell_id: str) -> str:
        telling = self._telling[self._cells[cell_id]["benchmark_id"]]
        return self._join(cell_id, telling or ["arm"])

    def sides(self, pair: Row) -> tuple[str, str, str]:
        """X and Y by what differs between them, then what they share and others do not."""
        x, y = pair["x_cell_id"], pair["y_cell_id"]
        differing = _differing([self._cells[x], self._cells[y]])
        shared = [it for it in self._telling[pair["benchmark_id"]] if it not in differing]
        return self._join(x, differing), self._join(y, differing), self._join(x, shared)

    def effect(self, row: Row) -> tuple[str, str]:
        """A row of `factor_effects`: its step, and for an interaction the other factor's."""

        def step(factor: str, *levels: str) -> str:
            if factor == "arm":
                levels = tuple(self._level_labels.get((row["collection"], it), it) for it in levels)
            return f"{factor_name(factor)}: from {' to '.join(levels)}"

        other = row["with_factor"]
        return (
            step(row["factor"], row["level"], row["vs_level"]),
            step(other, row["with_level"], row["with_vs_level"]) if other else "",
        )

    def _join(self, cell_id: str, parts: Iterable[str]) -> str:
        cell = self._cells[cell_id]
        return " / ".join(self.arm(cell_id) if it == "arm" else str(cell[it]) for it in parts)


def factor_name(factor: str) -> str:
    return "actor" if factor == "actor_model" else factor


def _differing(cells: Sequence[Row]) -> list[str]:
    return [part for part in _PARTS if len({cell[part] for cell in cells}) > 1]
