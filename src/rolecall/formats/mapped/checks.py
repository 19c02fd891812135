"""Notices a mapping that does not fit its files, which would otherwise load as nulls or zeros."""

from collections.abc import Iterator
from typing import Any

from rolecall.common.prose import without_prose
from rolecall.common.terminal import counted, listed
from rolecall.formats.config.expressions import unknown_function
from rolecall.formats.config.files import takes
from rolecall.formats.config.logs import Log
from rolecall.formats.config.sources import CELL, EFFORT, IDENTITY
from rolecall.formats.mapped.notes import JUDGES, UNHEARD, Notes
from rolecall.formats.mapped.options import Options, is_plan
from rolecall.formats.mapped.survey import field_names, list_of, logged_records, missing_field
from rolecall.formats.shared.quantities import (
    NUMBERS,
    TIMES,
    commonest,
    no_grade_misfit,
    scale_misfits,
)
from rolecall.intake.outcome import Landed, Misfit
from rolecall.intake.source import SourceFile

_NEEDED = (*IDENTITY, "outcome", "verdicts", "verdicts.outcome")
_WHOLE_PATH = "a pattern covers the whole path inside the folder, and **/ stands for any folders"


def files_by_log(config: Options, files: list[SourceFile]) -> list[list[SourceFile]]:
    """The files of each entry. The first that matches takes a file, with those that share it."""
    takers = {file: next(log for log in config.logs if takes(log, file)) for file in files}
    return [[file for file in files if takers[file].shares_files(log)] for log in config.logs]


def find_misfits(config: Options, landed: Landed) -> Iterator[Misfit]:
    plan = config.plan.file if config.plan else None
    if plan and not any(is_plan(plan, file) and done.n_records for file, done in landed.items()):
        yield Misfit(f"`plan.file` is {plan}, but the folder has no such table with rows.", True)
    in_order = sorted(landed, key=lambda file: file.name)
    mapped = [file for file in in_order if landed[file].kind == "mapped"]
    reviews: list[_Review] = []
    for number, files in enumerate(files_by_log(config, mapped)):
        log, name = config.logs[number], f"logs[{number}]"
        for key, join in log.own_tables().items():
            if not any(takes(join, file) for file in landed):
                patterns = f"`{name}.join.{key}.files` ({', '.join(join.files)})"
                yield Misfit(f"{patterns} matches no file: {_WHOLE_PATH}.", True)
        if files:
            place = str(sum(log.shares_files(other) for other in config.logs[:number]))
            blank = Notes().as_json()
            noted = {file: landed[file].remarks.get(place, blank) for file in files}
            reviews.append(_Review(log, name, noted, landed))
            continue
        others = sorted(file.name for file in landed.keys() - mapped)
        advice = f"{f', such as {others[0]}' if others else ''}: {_WHOLE_PATH}"
        if any(takes(log, file) for file in mapped):
            advice = ": entries read one file together only if their `files` are spelt the same"
        patterns = f"`{name}.files` ({', '.join(log.files)})"
        yield Misfit(f"{patterns} matches no file that is left to map{advice}.", True)
    seen = {field for review in reviews for field in review.failure_fields()}
    for review in reviews:
        yield from review.misfits(seen)


class _Review:
    """One entry, against what was noted in each of its files."""

    def __init__(
        self,
        log: Log,
        name: str,
        noted: dict[SourceFile, dict[str, Any]],
        folder: Landed,
    ) -> None:
        self.log, self.name, self.noted, self.folder = log, name, noted, folder
        self.notes = Notes()
        for file, notes in noted.items():
            self.notes.add(file.name, notes)

    def failure_fields(self) -> Iterator[tuple[str, str | None]]:
        """Logs lack these where nothing failed, so it is enough that one entry finds them."""
        for key, value in self.log.all_values():
            if key.partition("[")[0] in ("error", "ungraded") and key in self.notes.found:
                yield key, value.field

    def misfits(self, seen: set[tuple[str, str | None]]) -> Iterator[Misfit]:
        if "records" not in self.notes.found:
            where = f" under `{self.log.records}`" if self.log.records else ""
            first = next(iter(self.noted)).name
            yield Misfit(f"`{self.name}` finds no record{where} in {first}.", True)
            return
        absent = list(self._absent_fields(seen))
        # A table that matches nothing is the cause of its absent fields, unless its key is one.
        yield from (misfit for key, misfit in absent if key in IDENTITY)
        yield from self._joins()
        yield from (misfit for key, misfit in absent if key not in IDENTITY)
        yield from self._unmatched_patterns()
        yield from self._unreadable_values()
        yield from self._unheard_speakers()
        yield from self._judges()
        yield from self._blank_cells()
        yield from self._scores()
        yield from self._grades()
        yield from self._odd_files()
        yield from self._odd_arms()

    def _absent_fields(self, seen: set[tuple[str, str | None]]) -> Iterator[tuple[str, Misfit]]:
        log = self.log
        absent = [(key, value) for key, value in log.all_values() if self._is_absent(key)]
        absent = [(key, value) for key, value in absent if (key, value.field) not in seen]
        names = field_names(logged_records(log, self.noted)) if absent else []
        for table, join in log.join.items() if absent else ():
            rows = logged_records(join, (file for file in self.folder if takes(join, file)))
            names += [f"{table}.{name}" for name in field_names(rows)]
        for key, value in absent:
            whole = key.partition("[")[0]
            is_fatal = self._is_needed(key)
            fault = missing_field(log, key, value.field or "", names)
            if function := unknown_function(value.field or ""):
                is_fatal = True
                fault = f"`{value.field}`, but there is no function {function}()"
            yield whole, Misfit(f"`{self.name}.{key}` reads {fault}.", is_fatal)

    def _is_needed(self, key: str) -> bool:
        """Whether the runs would have no name, no grade or no content at all without it."""
        log, whole = self.log, key.partition("[")[0]
        if log.gold_grades == "answer":
            graders = ["gold", "answer"]
        elif log.gold_grades:
            is_listed = log.answers and log.answers.source
            graders = ["gold", "answers", "answers.answer"] if is_listed else ["gold", "messages"]
        else:
            graders = [] if log.outcome or log.scores else [next(log.lists())[0]]
        is_measured = key.startswith(("scores.", "factors.")) and not key.endswith(".trusted")
        return whole in (*_NEEDED, *graders) or is_measured

    def _unmatched_patterns(self) -> Iterator[Misfit]:
        found = self.notes.found
        for key, value in self.log.all_values():
            # A pattern for a failure finds nothing where nothing failed.
            is_for_failures = key.partition("[")[0] in ("error", "ungraded")
            if value.match and key in found and not (f"{key}.match" in found or is_for_failures):
                yield Misfit(
                    f"`{self.name}.{key}` has the pattern {value.match}, which matches no value: "
                    "correct it.",
                    self._is_needed(key),
                )

    def _is_absent(self, key: str) -> bool:
        section, found = list_of(self.log, key), self.notes.found
        if section and section not in found:
            return False  # It is the list that is reported.
        annotation, _, part = key.rpartition(".")
        if key.startswith("annotations.") and part != "list" and annotation not in found:
            return False  # No run has one.
        given = getattr(self.log, section).model_fields_set if section else ()
        return key not in found and (key != "messages.tool_calls" or "tool_calls" in given)

    def _joins(self) -> Iterator[Misfit]:
        for table, n_records in self.notes.unjoined.items():
            key = f"join.{table}"
            is_unused = key not in self.notes.found
            if table in self.log.review_tables() and not is_unused:
                continue  # Few runs are ever reviewed.
            records = "any record" if is_unused else counted(n_records, "record")
            yield Misfit(
                f"`{self.name}.{key}` has no row, or rows that differ, for {records}, such as "
                f"{self.notes.examples[key]}, so what is read from it is null: its keys must "
                "name one row, and spell it as the runs do.",
                is_unused,
            )

    def _unheard_speakers(self) -> Iterator[Misfit]:
        if names := sorted(map(without_prose, self.notes.values[UNHEARD])):
            # By name, so that whoever only sets the task does not vote.
            is_one = f"contains({names}, name || '')"
            others = ", ".join(f"{name}: other" for name in names)
            yield Misfit(
                f"`{self.name}.answers` leaves out the messages of {listed(names, 3)}, which have "
                f"the role `user`. If those are replies, add role: \"{is_one} && 'assistant' || "
                f'role" to `messages`. If they are prompts, add `roles: {{{others}}}`.',
                self.log.gold_grades == "vote",
            )

    def _judges(self) -> Iterator[Misfit]:
        names = sorted(map(without_prose, self.notes.values[JUDGES]))
        if names and self.log.gold_grades == "vote":
            yield Misfit(
                f"`{self.name}.answers` grades runs by the last vote, without {listed(names, 3)}, "
                "taken to be a judge. If its reply decides, map that as `answer`. If not, add "
                f"`roles: {{{names[0]}: other}}`, or `solving` if it debates like the rest.",
                False,
            )

    def _unreadable_values(self) -> Iterator[Misfit]:
        for key, example in sorted(self.notes.examples.items()):
            if key.startswith("join."):
                continue
            advice = "correct them, or the key's field or rule"
            if key.rpartition(".")[2] in NUMBERS:
                advice = "it takes plain numbers from 0 to below 1e12, and whole ones for a count"
            elif key.rpartition(".")[2] in TIMES:
                advice = "write times year first, as in 2025-03-01 10:00"
            yield Misfit(
                f"`{self.name}.{key}` cannot read some values, such as {example}, and leaves them "
                f"null: {advice}.",
                False,
            )

    def _blank_cells(self) -> Iterator[Misfit]:
        for key in CELL:
            # A file that lacks the field altogether is reported as such.
            is_made = key == "arm" and not self.log.arm
            blanks = {
                file.name: count
                for file, notes in self.noted.items()
                if (is_made or key in notes["found"]) and (count := notes["blanks"].get(key))
            }
            if blanks:
                yield Misfit(
                    f"`{self.name}.{key}` is empty in {counted(sum(blanks.values()), 'record')}, "
                    f"first in {min(blanks)}. They are pooled as `unknown`, whatever they were: "
                    "fill it in.",
                    False,
                )

    def _scores(self) -> Iterator[Misfit]:
        for score in self.log.scores:
            key = f"scores.{score}"
            if key in self.notes.found and score not in self.notes.numbers:
                message = f"finds no number (the values are {commonest(self.notes.values[key])})"
                advice = "name a field that holds one, or cut it out, as by `match: '[-0-9.,]+'`"
                yield Misfit(f"`{self.name}.{key}` {message}: {advice}.", True)

    def _grades(self) -> Iterator[Misfit]:
        grades, values = self.notes.grades, commonest(self.notes.values["outcome"])
        if scales := list(scale_misfits(self.name, self.log.all_values(), self.notes.values)):
            yield from scales
        elif grades["pass"] or "outcome" not in self.notes.found:
            return
        elif grades["fail"]:
            message = f"`{self.name}.outcome` reads no score as a pass (the scores are {values})"
            yield Misfit(f"{message}: check its rule.", False)
        elif grades["unreadable"]:
            yield no_grade_misfit(self.name, self.notes.values["outcome"])
        # A constant outcome is how to map a file of nothing but crashes.
        elif not (self.log.ungraded and self.log.outcome and self.log.outcome.value is not None):
            yield Misfit(
                f"`{self.name}` leaves all {grades.total():,} records ungraded (the scores are "
                f"{values}): check `outcome` and `ungraded`.",
                bool(grades["ungraded"]),
            )

    def _odd_files(self) -> Iterator[Misfit]:
        if empty := [file.name for file in self.noted if not self.folder[file].n_records]:
            yield Misfit(
                f"`{self.name}` finds no record in {len(empty):,} of {len(self.noted):,} files, "
                f"first {min(empty)}. Any run that a crash left out of them is in no denominator: "
                "run it again, or `exclude` them.",
                False,
            )
        for key in (key for key in (*IDENTITY, "outcome") if key in self.notes.found):
            # A file of one run that lacks its outcome is a crash, and is counted as one.
            fewest = 2 if key == "outcome" else 1
            lacking = [
                file.name
                for file, notes in self.noted.items()
                if sum(notes["grades"].values()) >= fewest and key not in notes["found"]
            ]
            if lacking:
                yield Misfit(
                    f"`{self.name}.{key}` finds nothing in {len(lacking):,} of {len(self.noted):,} "
                    f"files, first {min(lacking)}: if they have another shape, `exclude` them or "
                    "give them an entry of their own.",
                    False,
                )

    def _odd_arms(self) -> Iterator[Misfit]:
        effort = self.notes.effort
        for key in EFFORT:
            lacking = sorted(arm for arm, keys in effort.items() if key not in keys)
            if 0 < len(lacking) < len(effort):
                yield Misfit(
                    f"`{self.name}.{key}` finds nothing in {len(lacking):,} of {len(effort):,} "
                    f"arms, first {lacking[0]}, and leaves it null: if they log it under another "
                    "name, write `one || other`.",
                    False,
                )
