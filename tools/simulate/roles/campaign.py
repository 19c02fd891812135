"""Runs cells one after another, as the experiment's harness would."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from tools.simulate.dice import Dice
from tools.simulate.filler import Filler
from tools.simulate.problems import MATHS, SCIENCE, make_problems
from tools.simulate.roles.defects import Defect, Planter
from tools.simulate.roles.design import CELLS, OMNIMATH, SCIBENCH, A, B, Cell
from tools.simulate.roles.run import Run, hides_reasoning, outage, play
from tools.simulate.roles.script import write_script
from tools.simulate.roles.trace import Record, short_hash

_STARTS = {
    "frozen": datetime(2026, 3, 2, 9, tzinfo=UTC),
    "run1": datetime(2026, 4, 6, 9, tzinfo=UTC),
    "run2": datetime(2026, 5, 4, 9, tzinfo=UTC),
}
_PAUSE = timedelta(seconds=2)
_ADJUDICATED_PER_CELL = 20
_MESSAGES_PER_PROBLEM = 80  # Roughly, over all cells.


class Campaign:
    """Yields runs one at a time, and keeps only the few that are needed again."""

    def __init__(self, size: int, seed: int, defects: Iterable[Defect], message_chars: int) -> None:
        self._size = size
        self._seed = seed
        self._clocks = dict(_STARTS)
        self._filler = Filler(message_chars, size * _MESSAGES_PER_PROBLEM, seed)
        self.planter = Planter(defects)
        science = max(cell.size(size) for cell in CELLS if cell.benchmark == SCIBENCH)
        self.problems = {
            OMNIMATH: make_problems("sim_omni", MATHS, size, seed),
            SCIBENCH: make_problems("sim_sci", SCIENCE, science, seed),
        }
        self.to_adjudicate: list[Record] = []
        self.to_repeat: list[Record] = []

    def records(self, cells: Iterable[Cell]) -> Iterator[Record]:
        for cell in cells:
            yield from self._run_cell(cell)

    def _run_cell(self, cell: Cell) -> Iterator[Record]:
        planter = self.planter
        adjudicated = (
            (cell.collection, cell.benchmark) == ("frozen", OMNIMATH)
            and cell.arm in (A, B)
            and not hides_reasoning(cell, planter)  # A bare answer leaves nothing to judge.
        )
        for problem in self.problems[cell.benchmark][: cell.size(self._size)]:
            dice = Dice(self._seed, cell.key, problem.uid)
            script = write_script(cell, problem, dice, planter)
            config = self._config_version(cell, problem.index)
            run = Run(cell, problem, script, config, self._clocks[cell.collection])
            resumed = cell.collection == "run1" and planter.due(Defect.RESUME_LEFTOVERS, every=50)
            if resumed:
                failed = outage(run, dice)
                yield failed
                run = replace(run, started=_after(failed))
            record = play(run, dice, self._filler, planter)
            self._clocks[cell.collection] = _after(record)
            if resumed and not self.to_repeat:
                self.to_repeat.append(record)
            if adjudicated and problem.index < _ADJUDICATED_PER_CELL:
                self.to_adjudicate.append(record)
            yield record

    def _config_version(self, cell: Cell, index: int) -> str:
        late = cell is CELLS[0] and index >= self._size / 2
        edited = late and Defect.MIXED_CONFIG in self.planter
        return short_hash(f"{cell.benchmark}|{cell.arm.code}|{edited}", digits=16)


def _after(record: Record) -> datetime:
    return datetime.fromisoformat(record["ended_at"]) + _PAUSE
