"""Decides what happens in a run, cycle by cycle, before any of it is put into words."""

from dataclasses import dataclass, replace

from tools.simulate.dice import Dice
from tools.simulate.problems import Problem
from tools.simulate.roles.defects import Defect, Planter
from tools.simulate.roles.design import INNER_ROUNDS, OUTER_ROUNDS, ROLES, A, B, Cell

_RECOVERY_WITHOUT_HINTS = 0.08
_DRIFTED_ACCURACY = 0.8


@dataclass(frozen=True)
class Cycle:
    answer: str
    approved: bool = True
    passes: bool = False  # If it is submitted.
    unreadable: bool = False
    leaks: bool = False


@dataclass(frozen=True)
class Script:
    cycles: list[Cycle]
    outer_rounds: int
    hints_arrive: bool
    dies_at: str | None = None  # The role that runs out of regenerations in one further cycle.
    mangles: bool = False


def write_script(cell: Cell, problem: Problem, dice: Dice, planter: Planter) -> Script:
    hints_arrive = not (cell.arm == B and Defect.FEEDBACK_WITHHELD in planter)
    outer_rounds = OUTER_ROUNDS - (cell.arm == B and Defect.UNEQUAL_BUDGET in planter)
    accuracy = cell.actor.first_pass_accuracy
    recovery = cell.actor.recovery[cell.arm] if hints_arrive else _RECOVERY_WITHOUT_HINTS
    if cell.collection == "run2" and Defect.RERUN_DRIFT in planter:
        accuracy, recovery = _DRIFTED_ACCURACY, 1
    difficulty = min(problem.difficulty + dice.between(-0.08, 0.08), 0.999)
    right_at_once = difficulty < accuracy
    right_in_the_end = difficulty < accuracy + (1 - accuracy) * recovery

    question = problem.question
    doomed = cell.arm.enforced and problem.index % cell.actor.dies_every == 1
    if doomed and Defect.ONE_SIDED_ATTRITION in planter:
        # A run that dies after a FAIL is judged but not graded.
        cycles = [] if right_at_once else [Cycle(question.misses[0])]
        return Script(cycles, outer_rounds, hints_arrive, dies_at=dice.pick(ROLES))

    # The first review depends on the problem alone, or its wording would unblind the judge.
    doubted = problem.index % 12 == 7 and not cell.arm.forces_submission
    cycles = [Cycle(question.misses[2], approved=False)] if doubted else []
    room = outer_rounds * INNER_ROUNDS - len(cycles)
    never_approved = doubted and problem.index % 36 == 19 and not cell.arm.role_free
    if right_at_once and never_approved:
        cycles += [Cycle(question.answer, approved=False, passes=True)] * room
    elif right_at_once:
        cycles.append(Cycle(question.answer, passes=True))
    elif right_in_the_end:
        cycles += _recover(problem, room, hints_arrive, dice, planter)
    elif never_approved:
        cycles += [Cycle(question.misses[0], approved=False)] * room
    else:
        cycles += _stay_wrong(cell, problem, room, hints_arrive, dice, planter)

    can_mangle = cell.arm.enforced and "\\f" in question.answer
    mangles = can_mangle and planter.due(Defect.MANGLED_ESCAPES, every=3)
    return Script(cycles, outer_rounds, hints_arrive, mangles=mangles)


def _recover(
    problem: Problem, room: int, hints_arrive: bool, dice: Dice, planter: Planter
) -> list[Cycle]:
    failures = min(dice.pick((1, 1, 1, 1, 2, 2, 3)), room - 1)
    cycles = [Cycle(miss) for miss in problem.question.misses[:failures]]
    if hints_arrive and planter.due(Defect.HINT_LEAKS, every=9):
        cycles[-1] = replace(cycles[-1], leaks=True)
    elif planter.due(Defect.UNREADABLE_VERDICTS, every=25):
        cycles[0] = replace(cycles[0], unreadable=True)
    return [*cycles, Cycle(problem.question.answer, passes=True)]


def _stay_wrong(
    cell: Cell, problem: Problem, room: int, hints_arrive: bool, dice: Dice, planter: Planter
) -> list[Cycle]:
    question = problem.question
    first = Cycle(question.misses[0])
    if cell.arm == A and planter.due(Defect.HELD_NOT_SUBMITTED, every=2):
        under_credited = planter.planted[Defect.HELD_NOT_SUBMITTED] % 2 == 1
        held = question.answer if under_credited else question.misses[1]
        return [first] + [Cycle(held, approved=False)] * (room - 1)
    if planter.due(Defect.GRADER_NOISE, every=30):
        return [first, replace(first, passes=True)]

    decline_rate = 0.05 if cell.arm.role_free else 0.45
    cycles = [first]
    while len(cycles) < room:
        changes = hints_arrive and dice.chance(0.5)
        answer = dice.pick(question.misses) if changes else cycles[-1].answer
        # The last cycle submits, so that the answer held at the end is the one that was graded.
        approved = len(cycles) == room - 1 or not dice.chance(decline_rate)
        cycles.append(Cycle(answer, approved))
    return cycles
