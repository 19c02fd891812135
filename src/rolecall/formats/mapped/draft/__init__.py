"""Drafts a mapping from a look at the files.

There is one rule: a guess decides a number only when the data leave no rival reading. Any other
guess is a doubt, which `init` marks for the user to check, and on which `compare` stops.
"""

from collections.abc import Sequence
from itertools import permutations, product
from pathlib import Path

from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.details import draft_details, error_field, top_folders
from rolecall.formats.mapped.draft.entry import Choice, Doubt, Draft
from rolecall.formats.mapped.draft.grades import draft_grade
from rolecall.formats.mapped.draft.problems import draft_problem
from rolecall.formats.mapped.draft.samples import Look, group_samples, sample_logs
from rolecall.formats.mapped.draft.table import Table


def draft_mapping(path: Path) -> Draft | None:
    """For a folder or one file. None if it needs no mapping, as rolecall knows its format."""
    (draft,) = draft_sides([sample_logs(path, {})])
    return draft if draft.entries else None


def draft_sides(looks: Sequence[Look]) -> list[Draft]:
    """A draft for each side of a comparison, which reads them by the same fields."""
    sides = [[Table(group, look) for group in group_samples(look)] for look in looks]
    # Files of several shapes are drafted shape by shape, if each side has as many.
    is_alike = len(set(map(len, sides))) == 1
    for tables in zip(*sides, strict=True) if is_alike else ((t,) for side in sides for t in side):
        _draft_alike(tables)
    drafts = [_draft_folder(tables) for tables in sides]
    readings = {frozenset(tuple(e.phrases())[:2] for e in draft.entries) for draft in drafts}
    if not is_alike and len(readings) > 1:
        both = " against ".join(draft.description for draft in drafts)
        note = f"The sides would be read by different fields: {both}"
        drafts[0].entries[0].doubts["outcome"] = Doubt(note)
    return drafts


def _draft_alike(tables: Sequence[Table]) -> None:
    draft_problem(tables)
    draft_grade(tables)
    error = error_field(tables)
    for table in tables:
        draft_details(table, table.entry, error)
    for one, other in permutations((table.entry for table in tables), 2):
        counter = other.keys.get("repeat")
        if counter and "attempt" in one.keys and "attempt" not in other.keys:
            note = "One side seems to log attempts, and the other repeats."
            choices = [Choice("repeat", (counter,))] if isinstance(counter, str) else []
            one.doubts["attempt"] = Doubt(note, choices)


def _draft_folder(tables: list[Table]) -> Draft:
    """Two groups of files with the same problems are runs and their trusted grades, or two arms."""
    reviews = [table for table, runs in permutations(tables, 2) if _join_reviews(table, runs)]
    tables = [table for table in tables if table not in reviews]
    names = ("benchmark", "actor", "arm", "factors")
    unnamed = {
        table: set(table.rows([top_folders(table), *table.problem]))
        for table in tables
        if tables[1:] and table.entry.keys.keys().isdisjoint(names)
    }
    for table, other in permutations(unnamed, 2):
        if unnamed[table] & unnamed[other]:
            note = "Another entry has the same problems. Name this arm, or they count as copies."
            table.entry.put("arm", {"value": FILL_IN}, note)
    return Draft([table.entry for table in tables])


def _join_reviews(table: Table, runs: Table) -> bool:
    """Joins a table that grades some of the runs once more, if that is what it seems to be."""
    sheet, entry, own = table.samples[0], runs.entry, table.entry.keys
    grade = sheet.rating or table.own[-1]  # People add their column at the right.
    keys = {"problem": sheet.problem}
    for key, path in product(filter(entry.keys.get, ("actor", "arm", "repeat")), table.own):
        names = runs.levels(next((s for s in runs.slots if s.key == key), entry.keys[key]))
        if path not in (sheet.problem, grade) and set() < set(table.levels(path)) <= set(names):
            keys.setdefault(key, path)
    is_of_cells = keys.keys() & {"arm", "actor"} and len(table.records) < len(runs.records)
    is_of_runs = sheet.ids & set(runs.levels(runs.problem[-1])) and (sheet.is_sheet or is_of_cells)
    if runs.samples[0].is_sheet or not (sheet.is_to_label or is_of_runs):
        return False
    keys = {"trajectory_id": "run"} if sheet.is_to_label else keys
    entry.put("join", {"people": {"files": own["files"]} | keys})
    note = f"{sheet.name} grades these runs again, so it is taken for people's grades of them."
    entry.doubts["join"] = Doubt(f"{note} If it holds other runs, give it an entry of its own.")
    if scores := "outcome" not in entry.keys and entry.keys.get("scores"):
        name, score = next(iter(scores.items()))
        more = score if isinstance(score, dict) else {"field": score}
        scores[name] = more | {"trusted": f"people.{grade}"}
    else:
        entry.put("trusted", f"people.{grade}")
    return True
