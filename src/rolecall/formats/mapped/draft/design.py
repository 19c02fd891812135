"""Guesses what identifies a run: its problem, and whatever tells that problem's records apart."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

from rolecall.formats.config.logs import name_for
from rolecall.formats.config.sources import COUNTERS, IDENTITY
from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.entry import Entry, Origin, Table
from rolecall.formats.mapped.draft.names import candidates, guess, is_result
from rolecall.formats.mapped.draft.paths import Slot
from rolecall.formats.mapped.draft.repeats import SHARD, meaning_of
from rolecall.formats.mapped.draft.scores import Grades

# How far a factor's levels may be from occurring equally often under every problem.
MAX_UNEVENNESS = 0.3
MIN_RECURRING = 3
# Up to this share, records that nothing tells apart are taken for those of a resumed job.
MAX_RESUMED_SHARE = 0.2
_NAMES_A_RUN = re.compile(r"id$|run|seed|file|path|hash|commit|job|host|rank|shard", re.IGNORECASE)


class Design:
    def __init__(self, table: Table, entry: Entry, grades: Grades) -> None:
        self.table, self.entry, self.grades = table, entry, grades
        self.problem: list[Origin] = []
        self.used: list[Origin] = []  # What tells runs apart so far.
        self.arms: list[Origin] = []

    def draft(self) -> None:
        table = self.table
        self._problem()
        shallow = [path for path in table.scalars if path.count(".") < 2]
        for key in ("benchmark", "actor", "arm"):
            slots = (it for it in self._free(table.slots) if guess(key, [it.word]))
            if origin := guess(key, self._fields(shallow)) or next(slots, None):
                self.used.append(origin)
                if key == "arm":
                    self.arms.append(origin)
                else:
                    self.entry.put(key, self.value(origin, key), table.seen(origin))
        fields = [it for key in COUNTERS for it in candidates(key, self._fields(shallow))]
        # Where records have ids, their position in a list means nothing.
        if isinstance(self.problem[0], str):
            table.slots = [it for it in table.slots if not table.is_position(it)]
        counters = [it for it in (*fields, *self._free(table.slots)) if self._counts(it)]
        self._subsets(counters)
        self._factors(counters)
        self._duplicates(self._counters(counters))

    def value(self, origin: Origin, name: str) -> Any:
        """How the mapping reads it. A part of the path gets `name`, unless it has one."""
        if isinstance(origin, str):
            return origin
        origin.key = origin.key or name
        return {"path": origin.key}

    def name(self, origin: Origin) -> str:
        if isinstance(origin, str):
            return name_for(origin)
        taken = (*IDENTITY, "domain", *(slot.key for slot in self.table.slots))
        is_free = origin.word.isidentifier() and origin.word not in taken
        number = self.table.slots.index(origin) + 1
        return origin.key or (origin.word if is_free else f"part{number}")

    def _free(self, origins: Iterable[Origin]) -> list[Any]:
        return [origin for origin in origins if origin not in self.used]

    def _fields(self, paths: Iterable[str]) -> list[str]:
        return [path for path in paths if path not in self.used and path != "_key"]

    def _runs(self, origins: Iterable[Origin]) -> list[Hashable]:
        return list(zip(*map(self.table.column, origins), strict=True))

    def _separates(self, origin: Origin, known: list[Origin]) -> bool:
        """Whether records that would pass for one run differ in this."""
        return len(set(self._runs([*known, origin]))) > len(set(self._runs(known)))

    def _counts(self, origin: Origin) -> bool:
        values = self.table.levels(origin)
        if isinstance(origin, str):
            return all(re.fullmatch(r"\D{0,8}\d+", value) for value in values)
        return all(map(str.isdecimal, values)) and not guess("factor", [origin.word])

    def _problem(self) -> None:
        table, note = self.table, "The field with the problem's id."
        origin = self._named_problem() or self._placed_problem()
        if origin is None and len(table.level_parts) > 1:
            note = "Which level of `records` names the problems? Write it as `{path: NAME}`."
        elif origin is None and len(table.records) > len(table.samples):
            note += " If every file lists the same problems in one order, `_key` is the position."
        self.problem, self.used = [origin or FILL_IN], [origin or FILL_IN]
        value = self.value(origin or FILL_IN, "problem")
        self.entry.put("problem", value, table.seen(origin) if origin else note)

    def _named_problem(self) -> str | None:
        table = self.table
        sizes = {path: len(table.levels(path)) for path in candidates("problem", table.own)}
        varying = [path for path, size in sizes.items() if size > 1]
        if not varying:
            return next(iter(sizes), None) if not self._placed_problem() else None
        best, n_records = varying[0], len(table.records)
        for other in varying[1:]:
            recurs = sizes[other] <= n_records / 2
            # `task` may name a subset, and `id` may name the run.
            is_subset = guess("slice", [best]) and sizes[other] > sizes[best] * (1 if recurs else 9)
            is_of_runs = guess("row", [best]) and sizes[best] == n_records and recurs
            if is_subset or (is_of_runs and guess("question", [other])):
                return other
        return best

    def _placed_problem(self) -> Origin | None:
        table = self.table
        if isinstance(table.records[0].get("_key"), str) and len(table.level_parts) == 1:
            return "_key"
        places = [it for it in table.slots if it.field and not table.is_position(it)]
        if all(len(sample.records) <= 1 for sample in table.samples):
            places = table.slots
        # Problems tend to be the innermost level and the largest. Either may be the arms.
        places = [it for it in places if not any(guess(key, [it.word]) for key in COUNTERS)]
        sizes = {slot: len(table.levels(slot)) for slot in reversed(places)}
        largest = max(sizes, key=sizes.__getitem__, default=None)
        if largest and largest is not places[-1] and sizes[largest] < 3 * sizes[places[-1]]:
            return None
        return largest

    def _subsets(self, counters: list[Origin]) -> None:
        """Subsets that each number their own problems."""
        table, question = self.table, guess("question", self._fields(self.table.own))
        slots = [it for it in self._free(table.slots) if it not in counters]
        for origin in (*candidates("slice", self._fields(table.own)), *slots):
            known = [*self.used, *counters]
            if not self._separates(origin, known):
                continue
            is_subset = isinstance(origin, str) or bool(guess("slice", [origin.word]))
            if question:  # Then the questions show whether one id names several.
                wider = len(set(self._runs([*self.problem, origin, question])))
                is_subset = wider == len(set(self._runs([*self.problem, question])))
            elif isinstance(origin, str):
                is_subset = self._separates(origin, self.problem)
            if is_subset:
                self.problem.insert(0, origin)
                self.used.append(origin)
                parts = [self.value(it, self.name(it)) for it in self.problem]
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
                return self._separates(slot, known + found)
            meant = [it for it in found if not self._is_incidental(it, slot)]
            return self._separates(slot, self.used + meant)

        if any(map(tells_apart, slots)):
            found = []
            for slot in slots:
                found += [slot] * tells_apart(slot)
            found += self._crossed(fields, known + found)
        self.used += found
        self.arms += found
        if len(self.arms) > 1:
            factors = {self.name(it): self.value(it, self.name(it)) for it in self.arms}
            if len(factors) < len(self.arms):
                factors = {str(it): self.value(it, self.name(it)) for it in self.arms}
            seen = (
                f"{name}: {table.seen(it)}" for name, it in zip(factors, self.arms, strict=True)
            )
            note = (
                f"CHECK: problems recur under each, so together they name the arm. {' '.join(seen)}"
            )
            self.entry.put("factors", factors, note)
        elif self.arms:
            note = "CHECK: the same problems recur under each. " * bool(found)
            self.entry.put("arm", self.value(self.arms[0], "arm"), note + table.seen(self.arms[0]))
            self.entry.arms = table.levels(self.arms[0])

    def _is_incidental(self, origin: Origin, slot: Slot) -> bool:
        """A limit that differs between `solo` and `team` is a confound, and not the arm."""
        if not (isinstance(origin, str) and guess("condition", [origin])):
            return False
        return not all(
            str(value) in str(name)
            for value, name in zip(self.table.column(origin), self.table.column(slot), strict=True)
        )

    def _settings(self, fields: list[str], counters: list[Origin]) -> list[str]:
        """Fields that may be factors although a counter changes with them: run 1 is one prompt,
        and run 2 another."""
        names = [it.word if isinstance(it, Slot) else it for it in counters]
        if not counters or "trial" in names or guess("attempt", names) or guess("retry", names):
            return []
        n_counts = len(set(self._runs(counters)))
        return [
            path
            for path in fields
            if not _NAMES_A_RUN.search(path) and len(set(self._runs([*counters, path]))) == n_counts
        ]

    def _crossed(self, fields: list[str], known: list[Origin]) -> list[Origin]:
        """The fields whose levels recur under each problem as by design, and not by chance."""
        found: list[Origin] = []
        while True:
            runs = self._runs(known + found)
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

    def _counters(self, counters: list[Origin]) -> str:
        """Gives the evidence for shards, if it finds some."""
        table, shards = self.table, ""
        for position, origin in enumerate(counters):
            if not self._separates(origin, self.used):
                continue
            name = origin.word if isinstance(origin, Slot) else name_for(origin)
            counts = table.column(origin)
            later = [it for it in counters[position + 1 :] if table.column(it) != counts]
            if not self._separates(origin, self.used + later):
                if not any(guess(key, [name]) for key in COUNTERS):
                    continue
                later = []
            meaning = meaning_of(name, self._runs(self.used + later), counts, self.grades)
            if meaning.key == SHARD:
                shards = meaning.evidence
                continue
            self.used.append(origin)
            key, note = meaning.key, meaning.evidence
            if key in self.entry.guesses:
                key, note = f"{FILL_IN}_{position}", "Problems recur under this too. Name its key."
            is_open = key.startswith(FILL_IN)
            self.entry.put(key, self.value(origin, self.name(origin) if is_open else key), note)
            if meaning.pass_ends_run:
                self.entry.put("pass_ends_run", True, "Records after a pass only carry it over.")
            if key == "attempt" and isinstance(origin, Slot):
                self.entry.put("budget", "trial_files", "Or the number of attempts allowed.")
        return shards

    def _duplicates(self, shards: str) -> None:
        n_records = len(self.table.records)
        n_more = n_records - len(set(self._runs(self.used)))
        if not n_more or self.problem == [FILL_IN]:
            return
        differing = [
            it for it in self._fields(self.table.scalars) if self._separates(it, self.used)
        ]
        if shards:
            note = f"{shards} among the files, so those are shards, and not repeats."
        elif n_more <= MAX_RESUMED_SHARE * n_records:
            note = f"CHECK: {n_more:,} of {n_records:,} records repeat a run, as after a resume."
        else:
            differ = f"They differ in {', '.join(differing[:8]) or 'nothing'}."
            advice = "Map what tells them apart and remove this, or write `repeats` or `keep_last`."
            note = f"{n_more:,} of {n_records:,} records repeat a run. {differ} {advice}"
            self.entry.put("duplicates", FILL_IN, note)
            return
        self.entry.put("duplicates", "keep_last", note)
