"""The weaknesses that can be planted in a simulated study, each on its own."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto


class Defect(StrEnum):
    # Runs die in the enforced arms only, some after a verdict. For the first actor, scoring only
    # the graded runs then flips the sign of C less A.
    ONE_SIDED_ATTRITION = auto()
    # No hint reaches arm B, although its visibility policy lists advice.
    FEEDBACK_WITHHELD = auto()
    # F13: the second actor's reasoning is not logged in the role-free arms.
    UNINSTRUMENTED_TEXT = auto()
    # F18: in arm A the reviewer blocks a changed answer to the end, sometimes the right one.
    HELD_NOT_SUBMITTED = auto()
    # The evaluator passes a wrong answer that it failed before. It never fails a right one.
    GRADER_NOISE = auto()
    UNREADABLE_VERDICTS = auto()
    # A repair hint states the gold answer.
    HINT_LEAKS = auto()
    # A JSON answer has \frac with one backslash, which parses to a form feed.
    MANGLED_ESCAPES = auto()
    # Agents with role prompts sign their messages, and the judge sees the signatures.
    JUDGE_NOT_BLIND = auto()
    TIED_VOTE = auto()
    # The endpoint is much stronger in collection run2.
    RERUN_DRIFT = auto()
    # Arm B gets two outer rounds and the others three.
    UNEQUAL_BUDGET = auto()
    # The configuration changes halfway through the first cell.
    MIXED_CONFIG = auto()
    # Collection run1 has outage records, and a shard that repeats one run.
    RESUME_LEFTOVERS = auto()


ALL_DEFECTS = frozenset(Defect)
# These two would give a second explanation for the sample's gap between A and B.
SAMPLE_DEFECTS = ALL_DEFECTS - {Defect.UNEQUAL_BUDGET, Defect.MIXED_CONFIG}


class Planter:
    """Places defects by count and not by chance, so that a small study has them too."""

    def __init__(self, defects: Iterable[Defect]) -> None:
        self._defects = frozenset(map(Defect, defects))
        self._chances: Counter[Defect] = Counter()
        self.planted: Counter[Defect] = Counter()

    def __contains__(self, defect: Defect) -> bool:
        return defect in self._defects

    def due(self, defect: Defect, *, every: int) -> bool:
        """Whether to plant the defect here: at its first chance, then at every n-th."""
        if defect not in self._defects:
            return False
        due = self._chances[defect] % every == 0
        self._chances[defect] += 1
        self.planted[defect] += due
        return due
