"""What measures, places, cells and pairs are called."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence

from rolecall.common.groups import keyed
from rolecall.common.terminal import shortened
from rolecall.warehouse.rows import Row

_PARTS = ("actor_model", "arm", "collection")

MAX_ON_PAGE = 40  # Characters of a name in the report.
MAX_ID = 60  # Some logs take the whole prompt for the id of a problem.
UNNAMED = ("default", "unknown")  # What stands for a name that the logs do not give.
EFFORT = {
    "cost_usd": "Cost (USD a run)",
    "input_tokens": "Input tokens a run",
    "output_tokens": "Output tokens a run",
    "wall_time_s": "Seconds a run",
    "actor_calls": "Model calls a run",
    "tool_calls": "Tool calls a run",
    "tool_errors": "Tool errors a run",
    "loops": "Share of runs with a loop",
}


class Names:
    """An arm goes by its label, and a cell by what tells it from the others of its benchmark."""

    def __init__(self, cells: Sequence[Row], *, shortens: bool = False) -> None:
        self.short = _short_names(cells) if shortens else {}  # By the whole name.
        self._cells = {cell["cell_id"]: cell for cell in cells}
        labels = {(cell["arm_label"] or cell["arm"], cell["arm"]) for cell in cells}
        self._uses = Counter(label for label, _ in labels)
        self._level_labels = {
            (cell["collection"], cell["arm"]): self.arm(cell["cell_id"]) for cell in cells
        }
        benchmarks = keyed(cells, "benchmark_id")
        self._telling = {name: _differing(group) for name, group in benchmarks.items()}

    def with_short_names(self, row: Row) -> Row:
        parts = [side + part for side in ("", "vs_") for part in _PARTS if side + part in row]
        return row | {part: self.short.get(row[part], row[part]) for part in parts}

    def arm(self, cell_id: str) -> str:
        """A label that two arms share goes with the arm's own name."""
        cell = self._cells[cell_id]
        arm, label = self.short.get(cell["arm"], str(cell["arm"])), cell["arm_label"]
        return f"{label} ({arm})" if label and self._uses[label] > 1 else label or arm

    def cell(self, cell_id: str) -> str:
        telling = self._telling[self._cells[cell_id]["benchmark_id"]]
        return self._join(cell_id, telling or ["arm"])

    def sides(self, pair: Row) -> tuple[str, str, str]:
        """X and Y by what differs between them, then what they share and others do not."""
        x, y = pair["x_cell_id"], pair["y_cell_id"]
        differing = _differing([self._cells[x], self._cells[y]])
        shared = [part for part in self._telling[pair["benchmark_id"]] if part not in differing]
        return self._join(x, differing), self._join(y, differing), self._join(x, shared)

    def effect(self, row: Row) -> tuple[str, str]:
        """A row of `factor_effects`: its step, and for an interaction the other factor's."""

        def step(factor: str, *levels: str) -> str:
            if factor == "arm":
                levels = tuple(self._level_labels.get((row["collection"], a), a) for a in levels)
            levels = tuple(self.short.get(level, level) for level in levels)
            return f"{factor_name(factor)}: from {' to '.join(levels)}"

        other = row["with_factor"]
        return (
            step(row["factor"], row["level"], row["vs_level"]),
            step(other, row["with_level"], row["with_vs_level"]) if other else "",
        )

    def _join(self, cell_id: str, parts: Iterable[str]) -> str:
        cell = self.with_short_names(self._cells[cell_id]) | {"arm": self.arm(cell_id)}
        return " / ".join(str(cell[part]) for part in parts)


def _short_names(cells: Sequence[Row]) -> dict[str, str]:
    """Of the long names, unless that would give two things of a kind one name."""
    found: dict[str, str] = {}
    for part in _PARTS:
        names = {cell[part] for cell in cells}
        long = sorted(name for name in names - found.keys() if len(name or "") > MAX_ON_PAGE)
        short = dict(zip(long, shortened(long, MAX_ON_PAGE), strict=True))
        found |= {whole: name for whole, name in short.items() if name not in names}
    return found


def problem_labels(ids: Sequence[str]) -> dict[str, str]:
    long = [uid for uid in dict.fromkeys(ids) if len(uid) > MAX_ID]
    short = shortened([" ".join(uid.split()) for uid in long], MAX_ID)
    return {uid: uid for uid in ids} | dict(zip(long, short, strict=True))


def problem_handle(uid: str) -> str:
    """What stands for an id in a link or a command, if it is too long or odd to be typed."""
    if len(uid) <= MAX_ID and uid.isprintable():
        return uid
    return hashlib.md5(uid.encode(), usedforsecurity=False).hexdigest()[:12]


def title(measure: str) -> str:
    return "Accuracy" if measure == "pass" else EFFORT.get(measure, measure)


def words(code: str) -> str:
    return code.replace("_", " ")


def place(row: Row) -> str:
    """The actor, benchmark and collection of a row, as far as the logs name them."""
    parts = (both(row, "actor_model"), row["benchmark_id"], both(row, "collection"))
    return " · ".join(part for part in parts if part and part not in UNNAMED)


def both(row: Row, part: str) -> str:
    """A row's actor or collection, and the other side's if that differs."""
    return " vs ".join(filter(None, dict.fromkeys((row[part], row.get(f"vs_{part}")))))


def factor_name(factor: str) -> str:
    return "actor" if factor == "actor_model" else factor


def _differing(cells: Sequence[Row]) -> list[str]:
    return [part for part in _PARTS if len({cell[part] for cell in cells}) > 1]
