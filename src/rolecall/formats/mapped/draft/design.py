"""Guesses what tells one problem's records apart: subsets, arms, repeats and attempts."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import Any

from rolecall.formats.config.logs import name_for
from rolecall.formats.config.sources import COUNTERS, IDENTITY
from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.entry import Choice
from rolecall.formats.mapped.draft.names import candidates, guess, is_result
from rolecall.formats.mapped.draft.table import Origin, Slot, Table

# How far a factor's levels may be from occurring equally often under every problem.
MAX_UNEVENNESS = 0.3
MIN_RECURRING = 3
# With fewer recoveries than this, independent repeats might show no loss by chance.
MIN_RECOVERIES = 5
# Up to this share, records that nothing tells apart are taken for those of a resumed job.
MAX_RESUMED_SHARE = 0.2
_NAMES_A_RUN = re.compile(r"id$|run|seed|file|path|hash|commit|job|host|rank|shard", re.IGNORECASE)


class Design:
    def __init__(self, table: Table) -> None:
        self.table, self.entry, self.problem = table, table.entry, table.problem
        self.used = list(table.problem)  # What tells runs apart so far.
        self.arms: list[Origin] = []

    def draft(self) -> None:
        table = self.table
        if name := table.given.get("repeat"):
            slots = (it for it in table.slots if self._called(it) == name)
            if repeat := name if name in table.scalars else next(slots, None):
                self.used.append(repeat)
                self.entry.put("repeat", table.value(repeat, "repeat"))
        shallow = [path for path in table.scalars if path.count(".") < 2]
        for key in ("benchmark", "actor", "arm"):
            slots = (it for it in self._free(table.slots) if guess(key, [it.word]))
            if origin := guess(key, self._fields(shallow)) or next(slots, None):
                self.used.append(origin)
                if key == "arm":
                    self.arms.append(origin)
                else:
                    self.entry.put(key, self.table.value(origin, key), table.seen(origin))
        fields = [it for key in COUNTERS for it in candidates(key, self._fields(shallow))]
        # Where records have ids, their position in a list means nothing.
        if isinstance(self.problem[0], str):
            table.slots = [it for it in table.slots if not table.is_position(it)]
        counters = [it for it in (*fields, *self._free(table.slots)) if self._counts(it)]
        self._subsets(counters)
        self._factors(counters)
        self._counters(counters)
        self._duplicates()

    def name(self, origin: Origin) -> str:
        if isinstance(origin, str):
            return name_for(origin)
        taken = (*IDENTITY, "domain", *(slot.key for slot in self.table.slots))
        is_free = origin.word.isidentifier() and origin.word not in taken
        number = self.table.slots.index(origin) + 1
        return origin.key or (origin.word if is_free else f"part{number}")

    def _called(self, origin: Origin) -> str:
        """As --repeat names it."""
        return origin if isinstance(origin, str) else origin.word or "path"

    def _free(self, origins: Iterable[Origin]) -> list[Any]:
        return [origin for origin in origins if origin not in self.used]

    def _fields(self, paths: Iterable[str]) -> list[str]:
        return [path for path in paths if path not in self.used and path != "_key"]

    def separates(self, origin: Origin, known: list[Origin]) -> bool:
        """Whether records that would pass for one run differ in this."""
        return len(set(self.table.rows([*known, origin]))) > len(set(self.table.rows(known)))

    def _counts(self, origin: Origin) -> bool:
        values = self.table.levels(origin)
        if isinstance(origin, str):
            return all(re.fullmatch(r"\D{0,8}\d+", value) for value in values)
        return all(map(str.isdecimal, values)) and not guess("factor", [origin.word])

    def _subsets(self, counters: list[Origin]) -> None:
        """Subsets that each number their own problems."""
        table = self.table
        question = None if table.question in self.problem else table.question
        slots = [it for it in self._free(table.slots) if it not in counters]
        for origin in (*candidates("slice", self._fields(table.own)), *slots):
            known = [*self.used, *counters]
            if not self.separates(origin, known):
                continue
            is_subset = isinstance(origin, str) or bool(guess("slice", [origin.word]))
            if question:  # Then the questions show whether one id names several.
                wider = len(set(self.table.rows([*self.problem, origin, question])))
                is_subset = wider == len(set(self.table.rows([*self.problem, question])))
            elif isinstance(origin, str):
                is_subset = self.separates(origin, self.problem)
            if is_subset:
                self.problem.insert(0, origin)
                self.used.append(origin)
                parts = [self.table.value(it, self.name(it)) for it in self.problem]
                note = f"CHECK: ids start again in each {self.name(origin)}. {table.seen(origin)}"
                self.entry.put("problem", parts, note)

    def _factors(self, counters: list[Origin]) -> None:
        table, known = self.table, [*self.used, *counters]
        slots = [it for it in self._free(table.slots) if it not in counters]
        fields = [it for it in self._fields(table.scalars) if not is_result(it) and it not in known]
        # Fields have names, so they are better if they say all that the paths do.
        found = self._crossed(fields, known)
        found += self._crossed(self._settings(fields, counters), self.used + found)

        def tells_apart(slot: Slot) -> bool:
            # Arms may have different seeds, but a time or a hash only names a seed's file.
            if any(re.search(r"\d{4}|[0-9a-f]{8}", it) for it in table.levels(slot)):
                return self.separates(slot, known + found)
            meant = [it for it in found if not self._is_incidental(it, slot)]
            return self.separates(slot, self.used + meant)

        if any(map(tells_apart, slots)):
            found = []
            for slot in slots:
                found += [slot] if tells_apart(slot) else []
            found += self._crossed(fields, known + found)
        self.used += found
        self.arms += found
        if len(self.arms) > 1:
            factors = {self.name(it): self.table.value(it, self.name(it)) for it in self.arms}
            if len(factors) < len(self.arms):
                factors = {str(it): self.table.value(it, self.name(it)) for it in self.arms}
            seen = (
                f"{name}: {table.seen(it)}" for name, it in zip(factors, self.arms, strict=True)
            )
            note = (
                f"CHECK: problems recur under each, so together they name the arm. {' '.join(seen)}"
            )
            self.entry.put("factors", factors, note)
        elif self.arms:
            note = "CHECK: the same problems recur under each. " if found else ""
            self.entry.put(
                "arm", self.table.value(self.arms[0], "arm"), note + table.seen(self.arms[0])
            )
            self.entry.arms = table.levels(self.arms[0])
            if found and self._counts(found[0]) and self.entry.arms[0] in ("0", "1"):
                name = self._called(found[0])
                self._doubt("arm", f"`{name}` may number arms, or independent runs.", [name])

    def _is_incidental(self, origin: Origin, slot: Slot) -> bool:
        """A limit that differs between `solo` and `team` is a confound, and not the arm."""
        pairs = zip(self.table.column(origin), self.table.column(slot), strict=True)
        is_condition = isinstance(origin, str) and bool(guess("condition", [origin]))
        return is_condition and any(str(value) not in str(name) for value, name in pairs)

    def _settings(self, fields: list[str], counters: list[Origin]) -> list[str]:
        """Fields that may be factors although a counter changes with them: run 1 is one prompt,
        and run 2 another."""
        names = [it.word if isinstance(it, Slot) else it for it in counters]
        if not counters or "trial" in names or guess("attempt", names) or guess("retry", names):
            return []
        n_counts = len(set(self.table.rows(counters)))
        return [
            path
            for path in fields
            if not _NAMES_A_RUN.search(path)
            and len(set(self.table.rows([*counters, path]))) == n_counts
        ]

    def _crossed(self, fields: list[str], known: list[Origin]) -> list[Origin]:
        """The fields whose levels recur under each problem as by design, and not by chance."""
        found: list[Origin] = []
        while True:
            runs = self.table.rows(known + found)
            sizes = Counter(runs)
            rows = [row for row, run in enumerate(runs) if sizes[run] > 1]
            rated = {path: self._unevenness(path, runs, rows) for path in fields} if rows else {}
            fields = [path for path in rated if rated[path] < float("inf")]
            best = min(fields, key=lambda it: (rated[it], not guess("factor", [it])), default=None)
            if best is None or rated[best] > MAX_UNEVENNESS:
                return found
            found.append(best)

    def _unevenness(self, path: str, runs: list[Hashable], rows: list[int]) -> float:
        column = self.table.column(path)
        totals = Counter(column[row] for row in rows)
        if not 1 < len(totals) <= len(rows) / (1 if guess("factor", [path]) else MIN_RECURRING):
            return float("inf")
        cells = Counter((runs[row], column[row]) for row in rows)
        n_runs = len({run for run, _ in cells})
        if len(cells) == n_runs:
            return float("inf")
        # Half the distance from an even spread is what lies above it.
        excess = (max(n / totals[level] - 1 / n_runs, 0) for (_, level), n in cells.items())
        is_weak = n_runs < MIN_RECURRING and not guess("factor", [path])
        return 1 if is_weak else 2 * sum(excess) / len(totals)

    def _counters(self, counters: list[Origin]) -> None:
        table = self.table
        for position, origin in enumerate(counters):
            name = self._called(origin)
            counts = table.column(origin)
            later = [it for it in counters[position + 1 :] if table.column(it) != counts]
            if not self.separates(origin, self.used + later):
                if not any(guess(key, [name]) for key in COUNTERS):
                    continue
                later = []
            runs = table.rows(self.used + later)
            sizes = Counter(runs)
            # Shards share only the few problems that fill their last batch.
            is_shard = sum(size > 1 for size in sizes.values()) < len(sizes) / 2
            is_named = name != "run" and any(guess(key, [name]) for key in COUNTERS)
            if self.separates(origin, self.used) and (is_named or not is_shard):
                self.used.append(origin)
                self._counter(origin, name, runs)

    def _counter(self, origin: Origin, name: str, runs: list[Hashable]) -> None:
        """Independent repeats lose a pass as often as they gain one. Attempts never do."""
        table, histories = self.table, defaultdict(list)
        for run, count, grade in zip(runs, table.column(origin), table.grades, strict=True):
            if grade is not None:
                histories[run].append((int(re.sub(r"\D", "", f"0{count}")), grade))
        steps = Counter((a[1], b[1]) for it in histories.values() for a, b in pairwise(sorted(it)))
        n_gained, n_lost, is_graded = steps[0, 1], steps[1, 0], bool(histories)
        named = next((key for key in COUNTERS if guess(key, [name])), None)
        is_telling = n_gained >= MIN_RECOVERIES or (n_gained and not steps[1, 1])
        key, is_sure = named, named == "repeat" or (is_graded and not n_gained + n_lost)
        if not n_lost and is_telling and (named in (None, "attempt") or name == "trial"):
            key, is_sure = "attempt", bool(named) or n_gained >= MIN_RECOVERIES
        elif named == "attempt" and n_lost:
            key = None
        if key is None or key in self.entry.keys:
            key, is_sure = f"{FILL_IN}_{len(self.used)}", False
        seen = f"{n_gained:,} fails become passes and {n_lost:,} passes become fails."
        value = table.value(origin, key if key in COUNTERS else self.name(origin))
        self.entry.put(key, value, f"CHECK: from one to the next, {seen}")
        if not is_sure:
            kinds = "independent runs (`repeat`), tries after feedback (`attempt`) or an `arm`"
            self._doubt(key, f"`{name}` may number {kinds}. From one to the next, {seen}", [name])
        if key == "attempt" and is_graded:
            self.entry.put("pass_ends_run", True, "Records after a pass only carry it over.")
        if key == "attempt" and isinstance(origin, Slot):
            self.entry.put("budget", "trial_files", "Or the number of attempts allowed.")

    def _duplicates(self) -> None:
        table, runs = self.table, self.table.rows(self.used)
        n_more = len(runs) - len(set(runs))
        if not n_more or FILL_IN in self.problem:
            return
        note = f"{n_more:,} of {len(runs):,} records repeat a run."
        self.entry.put("duplicates", "keep_last", f"CHECK: {note} The last of each is kept.")
        graded = {it for it in zip(runs, table.grades, strict=True) if it[1] is not None}
        is_open = n_more > MAX_RESUMED_SHARE * len(runs)
        if is_open or not graded or len(graded) > len({run for run, _ in graded}):
            differing = [it for it in self._fields(table.own) if self.separates(it, self.used)]
            slots = [it for it in self._free(table.slots) if self.separates(it, self.used)]
            names = [*(it for it in differing if not is_result(it)), *map(self._called, slots)]
            advice = "Name what tells them apart, or write `duplicates: repeats` or `keep_last`."
            self._doubt("duplicates", f"{note} {advice}", names, is_open=is_open)

    def _doubt(self, key: str, note: str, counters: list[str], *, is_open: bool = False) -> None:
        choices = (Choice("repeat", (name,), []) for name in counters)
        self.entry.doubt(key, note, choices, is_open=is_open)
