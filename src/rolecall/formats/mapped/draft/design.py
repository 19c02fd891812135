"""Guesses what tells one problem's records apart: subsets, arms, repeats and attempts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from rolecall.formats.config.logs import name_for
from rolecall.formats.config.sources import COUNTERS, IDENTITY
from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.entry import Choice, Doubt
from rolecall.formats.mapped.draft.names import COUNTER, RESULT, guess, is_named, is_of_judge, named
from rolecall.formats.mapped.draft.table import Origin, Slot, Table, word_of

# How far a factor's levels may be from occurring equally often under every problem.
MAX_UNEVENNESS = 0.3
MIN_RECURRING = 3
MAX_CHOICES = 10
# With fewer recoveries than this, independent repeats might show no loss by chance.
MIN_RECOVERIES = 5
# Up to this share, records that nothing tells apart are taken for those of a resumed job.
MAX_RESUMED_SHARE = 0.2


class Design:
    def __init__(self, table: Table) -> None:
        self.table, self.entry = table, table.entry
        self.used = list(table.problem)  # What tells runs apart so far.
        self.arms: list[Origin] = []
        # Where records have ids, their position in a list means nothing.
        has_ids = isinstance(table.problem[0], str)
        self.slots = [slot for slot in table.slots if not (has_ids and table.is_position(slot))]
        self.fields = [path for path in table.scalars if path != "_key"]

    def draft(self) -> None:
        table = self.table
        name = table.given.get("repeat")
        origins = self._free([*self.fields, *self.slots])
        for origin in [origin for origin in origins if word_of(origin) == name][:1]:
            self._take("repeat", origin)
        shallow = [path for path in self.fields if path.count(".") < 2]
        for key in ("benchmark", "actor", "arm"):
            slots = (slot for slot in self.slots if is_named(key, slot.word))
            fields = filter(self._is_of_graded_runs, named(key, shallow))
            for origin in self._free([*fields, *slots])[:1]:
                self._take(key, origin, table.seen(origin))
        counters = list(filter(self._counts, self._free([*named(COUNTER, shallow), *self.slots])))
        self._subsets(counters)
        self._factors(counters)
        for position, origin in enumerate(counters):
            self._counter(origin, counters[position + 1 :])
        self._duplicates()

    def name(self, origin: Origin) -> str:
        if isinstance(origin, str):
            return name_for(origin)
        taken = (*IDENTITY, "domain", *(slot.key for slot in self.slots))
        is_free = origin.word.isidentifier() and origin.word not in taken
        return origin.key or (origin.word if is_free else f"part{self.slots.index(origin) + 1}")

    def _take(self, key: str, origin: Origin, note: str = "") -> None:
        self.used.append(origin)
        if key == "arm":  # It may yet turn out to be one factor of several.
            self.arms.append(origin)
        else:
            name = key if key in IDENTITY else self.name(origin)
            self.entry.put(key, self.table.value(origin, name), note)

    def _free(self, origins: Iterable[Origin]) -> list[Origin]:
        return [origin for origin in origins if origin not in self.used]

    def _is_of_graded_runs(self, path: str) -> bool:
        pairs = zip(self.table.column(path), self.table.grades, strict=True)
        values = [value for value, grade in pairs if grade is not None]
        return not is_of_judge(path) and (any(values) or not values)

    def _counts(self, origin: Origin) -> bool:
        pattern = r"\D{0,8}\d+" if isinstance(origin, str) else r"\d+"
        is_factor = isinstance(origin, Slot) and is_named("factor", origin.word)
        return not is_factor and all(re.fullmatch(pattern, v) for v in self.table.levels(origin))

    def _doubt(self, key: str, note: str, counters: Iterable[Origin]) -> None:
        words = dict.fromkeys(map(word_of, counters))
        self.entry.doubts[key] = Doubt(note, [Choice("repeat", (word,)) for word in words])

    def _subsets(self, counters: list[Origin]) -> None:
        """Subsets that each number their own problems."""
        table, problem = self.table, self.table.problem
        for origin in self._free([*named("slice", table.own), *self.slots]):
            is_subset = is_named("slice", word_of(origin))
            # The question shows whether one id names several problems.
            if table.question and table.question not in problem:
                is_subset = not table.separates(origin, [*problem, table.question])
            elif origin not in counters:
                is_subset |= self._explains_golds(origin)
            if is_subset and table.separates(origin, self.used + counters):
                problem.insert(0, origin)
                self.used.append(origin)
                note = f"CHECK: ids start again in each {self.name(origin)}. {table.seen(origin)}"
                self.entry.put("problem", [table.value(o, self.name(o)) for o in problem], note)

    def _explains_golds(self, origin: Origin) -> bool:
        """Whether an id has several right answers, and one with this. Letters may be shuffled."""
        table, within = self.table, [*self.table.problem, origin]
        keys = [key for key in named("gold key", table.own) if len(table.levels(key)) > MAX_CHOICES]
        graded = set(zip(table.rows(within), table.grades, strict=True)) if keys else ()
        # A model's own `answer` would have one grade.
        return any(
            table.n_distinct(*table.problem, key) > 1.4 * table.n_distinct(*table.problem)
            and table.n_distinct(*within, key) == table.n_distinct(*within) < len(graded)
            and not table.is_reworded(table.problem, key)
            for key in keys
        )

    def _factors(self, counters: list[Origin]) -> None:
        table, n_named = self.table, len(self.arms)
        fields = [p for p in self.fields if is_named("condition", p) or not is_named(RESULT, p)]
        # A limit that differs between `solo` and `team` is a confound, unless it names their files.
        limits = [path for path in named("condition", fields) if not self._names_files(path)]
        # Fields have names, so they are better than paths if they say as much.
        for origins in ([path for path in fields if path not in limits], self.slots, limits):
            while origin := self._next_factor(self._free(origins), counters):
                self._take("arm", origin)
        for origin in self.arms[n_named:]:  # A path may say all that a field does, and more.
            if not table.separates(origin, [other for other in self.used if other != origin]):
                self.used.remove(origin)
                self.arms.remove(origin)
        note = "CHECK: ids recur under each, as for arms. If one is a `benchmark`, map it so. "
        note = note if self.arms[n_named:] else ""
        if self.arms[1:]:
            names = [self.name(origin) for origin in self.arms]
            keys = names if len(set(names)) == len(names) else list(map(word_of, self.arms))
            factors = dict(zip(keys, self.arms, strict=True))
            note += " ".join(f"{key}: {table.seen(origin)}" for key, origin in factors.items())
            values = {key: table.value(origin, key) for key, origin in factors.items()}
            self.entry.put("factors", values, f"{note} Together they name the arm.")
        elif self.arms:
            arm = self.arms[0]
            self.entry.put("arm", table.value(arm, "arm"), note + table.seen(arm))
            self.entry.arms = table.levels(arm)
            is_numbered = self._counts(arm) and self.entry.arms[0] in ("0", "1")
            if note and (is_numbered or self._is_stamp(arm)):
                self._doubt("arm", f"`{word_of(arm)}` may number arms, or independent runs.", [arm])

    def _names_files(self, path: str) -> bool:
        return any(
            all(str(value) in str(name) for value, name in set(self.table.rows([path, slot])))
            for slot in self.slots
        )

    def _next_factor(self, origins: list[Origin], counters: list[Origin]) -> Origin | None:
        """The origin whose levels most plainly recur under each problem by design."""
        words = list(map(word_of, counters))
        are_tries = "trial" in words or guess("attempt retry", words)
        rated = {}
        for origin in (origin for origin in origins if origin not in counters):
            # Run 1 may be one prompt, and run 2 another. But a time or a hash only names a run.
            is_label = isinstance(origin, str) and (are_tries or is_named("of_a_run", origin))
            known = self.used + counters if is_label or self._is_stamp(origin) else self.used
            if self.table.separates(origin, known):
                unevenness = self._unevenness(origin, known) if isinstance(origin, str) else 0
                rated[origin] = unevenness, not is_named("factor", word_of(origin))
        best = min(rated, key=rated.__getitem__, default=None)
        return best if best and rated[best][0] <= MAX_UNEVENNESS else None

    def _is_stamp(self, origin: Origin) -> bool:
        return all(re.search(r"\d{4}|[0-9a-f]{8}", value) for value in self.table.levels(origin))

    def _unevenness(self, path: str, known: list[Origin]) -> float:
        sizes = Counter(runs := self.table.rows(known))
        pairs = [p for p in zip(runs, self.table.column(path), strict=True) if sizes[p[0]] > 1]
        totals, n_runs = Counter(level for _, level in pairs), len(dict(pairs))
        if min(n_runs, len(pairs) / len(totals)) < MIN_RECURRING and not is_named("factor", path):
            return 1
        # Half the distance from an even spread is what lies above it.
        excess = (
            max(n / totals[level] - 1 / n_runs, 0) for (_, level), n in Counter(pairs).items()
        )
        return 2 * sum(excess) / len(totals)

    def _counter(self, origin: Origin, later: list[Origin]) -> None:
        """Independent repeats lose a pass as often as they gain one. Attempts never do."""
        table, name, counts = self.table, word_of(origin), self.table.column(origin)
        key = next((key for key in COUNTERS if is_named(key, name)), None)
        known = self.used + [other for other in later if table.column(other) != counts]
        known = self.used if key and not table.separates(origin, known) else known
        runs, histories = table.rows(known), defaultdict(list)
        # Shards share only the few problems that fill their last batch.
        is_shard = sum(n > 1 for n in Counter(runs).values()) < len(set(runs)) / 2
        if not table.separates(origin, known) or (is_shard and (not key or name == "run")):
            return
        for run, count, grade in zip(runs, counts, table.grades, strict=True):
            if grade is not None:
                histories[run].append((int(re.sub(r"\D", "", f"0{count}")), grade))
        steps = Counter((a[1], b[1]) for h in histories.values() for a, b in pairwise(sorted(h)))
        n_gained, n_lost = steps[0, 1], steps[1, 0]
        is_telling = n_gained >= MIN_RECOVERIES or (n_gained and not steps[1, 1])
        is_sure = key == "repeat" or (bool(histories) and not n_gained + n_lost)
        if not n_lost and is_telling and (key in (None, "attempt") or name == "trial"):
            key, is_sure = "attempt", bool(key) or n_gained >= MIN_RECOVERIES
        if key is None or key in self.entry.keys or (key == "attempt" and n_lost):
            key, is_sure = f"{FILL_IN}_{len(self.used) + 1}", False
        changes = f"{n_gained:,} fails become passes and {n_lost:,} passes become fails"
        seen = f"From one to the next, {changes}." if steps else "No grades tell what it numbers."
        self._take(key, origin, f"CHECK: {seen}")
        if not is_sure:
            kinds = "independent runs (`repeat`), tries after feedback (`attempt`) or an `arm`"
            self._doubt(key, f"`{name}` may number {kinds}. {seen}", [origin])
        if key == "attempt" and histories:
            self.entry.put("pass_ends_run", True, "Records after a pass only carry it over.")
        if key == "attempt" and isinstance(origin, Slot):
            self.entry.put("budget", "trial_files", "Or the number of attempts allowed.")

    def _duplicates(self) -> None:
        table = self.table
        n_more = len(table.records) - table.n_distinct(*self.used)
        if not n_more or FILL_IN in table.problem:
            return
        runs = table.rows(self.used)
        note = f"{n_more:,} of {len(runs):,} records repeat a run."
        rule = FILL_IN if n_more > MAX_RESUMED_SHARE * len(runs) else "keep_last"
        self.entry.put("duplicates", rule, f"CHECK: {note} The last of each is kept.")
        graded = {pair for pair in zip(runs, table.grades, strict=True) if pair[1] is not None}
        if rule == FILL_IN or not graded or len(graded) > len(dict(graded)):
            fields = (path for path in table.own if not is_named(f"{RESULT} reply", path))
            origins = self._free([*fields, *self.slots])
            advice = "Name what tells them apart, or write `duplicates: repeats` or `keep_last`."
            differing = [origin for origin in origins if table.separates(origin, self.used)]
            self._doubt("duplicates", f"{note} {advice}", differing)
