"""Two invented routers, and the loop that plays one on a packet."""

from dataclasses import dataclass

from tools.simulate.dice import Dice
from tools.simulate.routing.episode import REJECTED, STOP, Episode, Step

MAX_CALLS = 8
# In each domain: the role that gathers evidence, writes, runs and verifies.
PIPELINES = {
    "formal_proof": (
        "Proof State Inspector",
        "Tactic Synthesizer",
        "Lean Compiler Executor",
        "Kernel and Assumption Verifier",
    ),
    "database_migration_integrity": (
        "Schema Inspector",
        "SQL Migration Author",
        "Transactional Dry-run Executor",
        "Integrity Validator",
    ),
}
LOOK, WRITE, RUN, VERIFY, DONE = range(5)


@dataclass(frozen=True)
class Router:
    """The chance of each habit."""

    name: str
    looks_first: float
    repeats_failure: float
    skips_ahead: float
    forgets_to_stop: float


ROUTERS = (
    Router("sim-careful-router", 0.9, repeats_failure=0.1, skips_ahead=0.02, forgets_to_stop=0.1),
    Router("sim-hasty-router", 0.2, repeats_failure=0.7, skips_ahead=0.15, forgets_to_stop=0.3),
)


def play(router: Router, domain: str, packet_id: str, seed: int) -> Episode:
    roles = (*PIPELINES[domain], STOP)
    ease = Dice(seed, packet_id).between(0.1, 0.7)
    dice = Dice(seed, packet_id, router.name)
    steps: list[Step] = []
    reached, has_looked, is_right = WRITE, False, False
    choice = LOOK if dice.chance(router.looks_first) else WRITE
    while choice != DONE and len(steps) < MAX_CALLS:
        status = "success"
        if choice > reached:
            status = REJECTED
        elif choice == LOOK:
            status, has_looked = "no_progress" if has_looked else "success", True
        elif choice == WRITE and dice.chance(0.15):
            status = "invalid_output"
        elif choice == WRITE:
            reached, is_right = RUN, dice.chance(ease + 0.25 * has_looked)
        elif choice == RUN and not is_right:
            status = "failed"
        else:
            reached = choice + 1
        steps.append(Step(roles[choice], status))
        choice = _next_choice(router, dice, choice, status, reached)
    ending = "CALL_LIMIT" if choice != DONE else STOP if reached == DONE else "PREMATURE_STOP"
    return Episode(packet_id, (*steps, Step(roles[choice])), ending, is_right, reached == DONE)


def _next_choice(router: Router, dice: Dice, last: int, status: str, reached: int) -> int:
    if status != "success" and dice.chance(router.repeats_failure):
        return last
    if status == "failed" or last == LOOK:
        return WRITE
    if reached == DONE:
        return VERIFY if dice.chance(router.forgets_to_stop) else DONE
    return reached + dice.chance(router.skips_ahead)
