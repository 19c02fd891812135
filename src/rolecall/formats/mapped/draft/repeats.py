"""Guesses what a counter numbers: independent repeats, attempts after feedback, or shards."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.names import guess

# With fewer recoveries than this, independent repeats might show no loss by chance.
MIN_RECOVERIES = 5
SHARD = "shard"


class Meaning(NamedTuple):
    key: str  # A key of the entry, SHARD, or FILL_IN.
    evidence: str
    pass_ends_run: bool = False


def meaning_of(
    name: str, runs: Sequence[Hashable], counts: Sequence[str | None], grades: Sequence[int | None]
) -> Meaning:
    """The sequences have an item for each record: its run, its count and its grade."""
    if guess("retry", [name]):
        return Meaning("retry", "CHECK: by its name, this numbers reruns after an outage.")
    histories = defaultdict(list)
    for run, count, grade in zip(runs, counts, grades, strict=True):
        if count and count.isdecimal() and grade is not None:
            histories[run].append((int(count), grade))
    steps = Counter(
        (before[1], after[1])
        for history in histories.values()
        for before, after in pairwise(sorted(history))
    )
    n_recovered, n_lost = steps[0, 1], steps[1, 0]
    seen = f"From one to the next, {n_recovered:,} fails become passes and {n_lost:,} passes fails"
    is_named_attempt, is_named_repeat = guess("attempt", [name]), guess("repeat", [name])
    could_be_attempts = name == "trial" or not (is_named_repeat or guess("shard", [name]))
    if not n_lost and (is_named_attempt or (could_be_attempts and n_recovered >= MIN_RECOVERIES)):
        return Meaning("attempt", f"CHECK: attempts after feedback? {seen}.", pass_ends_run=True)
    if is_named_attempt:
        return Meaning("attempt", f"CHECK: attempts after feedback, the last deciding? {seen}.")
    sizes = Counter(runs)
    n_recurring = sum(size > 1 for size in sizes.values())
    if n_recurring < len(sizes) / 2 and (name == "run" or not is_named_repeat):
        return Meaning(SHARD, f"Only {n_recurring:,} of {len(sizes):,} problems recur")
    if is_named_repeat and (name != "trial" or n_lost or not n_recovered):
        return Meaning("repeat", f"CHECK: independent repeats? If not, this is `attempt`. {seen}.")
    keys = "`repeat` (independent runs), `attempt` (tries after feedback) or `arm`"
    return Meaning(FILL_IN, f"Problems recur under this number. Name the key: {keys}. {seen}.")
