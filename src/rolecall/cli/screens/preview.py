"""What `rolecall build --dry-run` prints."""

from collections.abc import Iterable, Iterator, Sequence

from rolecall.common.groups import keyed
from rolecall.common.terminal import counted, listed, visible
from rolecall.formats.config.logs import Log
from rolecall.formats.config.sources import CELL, IDENTITY
from rolecall.formats.mapped.notes import reading
from rolecall.formats.mapped.preview import Preview, Run
from rolecall.intake.outcome import Misfit
from rolecall.outputs.document.model import Heading, Item, Plain, Table, Topic

MAX_ROWS = 30
MAX_LABEL = 44  # Characters.
MAX_SCORES = 200  # Of one reading. More than that are the values of a continuous score.
_LISTS = ("messages", "answers", "verdicts", "events")
_NOT_DETAILS = (*IDENTITY, *_LISTS, "outcome", "duplicates", "pass_ends_run")
_DETAILS = [key for key in Log.model_fields if key not in _NOT_DETAILS]
_GOLDS = {
    None: "with gold",
    "no_gold": "ungraded, no gold",
    "unreadable_gold": "ungraded, gold that the parser cannot give",
}
_READINGS = {
    "pass": "pass",
    "fail": "fail",
    "ungraded": "ungraded by rule",
    "no score": "ungraded, no score",
    "unreadable": "NEITHER pass nor fail",
}


def described(preview: Preview, misfits: Sequence[Misfit]) -> list[Plain]:
    faults = (("error" if misfit.is_fatal else "warning", misfit.message) for misfit in misfits)
    sections: list[tuple[str, Sequence[Plain]]] = [
        ("Files", _topics(_files(preview))),
        ("Cells, before retries and duplicates are set aside", _cells(preview)),
        *((f"Run at {run.place}", _topics(_run(run))) for run in preview.runs),
        ("Score values, with their counts of records", _topics(_scores(preview))),
        ("Answers", _topics(_answers(preview))),
        ("Scores", _topics(_measures(preview))),
        ("Labels, with their counts of records", _topics(_labels(preview))),
        *(
            (f"Unmapped fields of {pattern}", [visible(", ".join(names), 4000) or "none"])
            for pattern, names in preview.unmapped.items()
        ),
        ("The mapping does not fit", _topics(faults)),
    ]
    items = (Item("", title, blocks=blocks, anchor=title) for title, blocks in sections if blocks)
    return [Heading("Dry run: nothing was built."), *items]


def _topics(rows: Iterable[tuple[str, str]]) -> list[Plain]:
    return [Topic(visible(label, MAX_LABEL), [text]) for label, text in rows]


def _files(preview: Preview) -> Iterator[tuple[str, str]]:
    kinds = keyed(
        preview.files, lambda f: f["source_format" if f["status"] == "read" else "status"]
    )
    for name, rows in sorted(kinds.items()):
        text = counted(len(rows), "file")
        if rows[0]["status"] != "read":
            text += f", first {rows[0]['source_file']} [{rows[0]['note']}]"
        elif n_records := sum(row["n_records"] or 0 for row in rows):
            text += f", {counted(n_records, 'record')}"
        yield name, text
    for row in preview.unreadable:
        yield "set aside", f"{counted(row['n'], 'record')} as {row['reason']}, first {row['place']}"


def _cells(preview: Preview) -> list[Plain]:
    rows = [
        (*row["cell"], f"{row['n_problems']:,}", f"{row['n_records']:,}")
        for row in preview.cells[:MAX_ROWS]
    ]
    more = [f"and {len(preview.cells) - MAX_ROWS:,} more"] if preview.cells[MAX_ROWS:] else []
    return [Table.written([*CELL, "problems", "records"], rows), *more] if rows else []


def _run(run: Run) -> Iterator[tuple[str, str]]:
    records = run.records
    first = records[0]
    yield "cell", " / ".join(first.get(key) or "unknown" for key in CELL)
    yield from ((key, visible(first[key], 140)) for key in ("problem", "repeat") if first.get(key))
    outcomes = []
    for record in records[:MAX_ROWS]:
        numbers = [f"{key} {record[key]}" for key in ("attempt", "retry") if record.get(key)]
        cause = f" ({record['ungraded_cause']})" if record["ungraded_cause"] else ""
        outcomes.append(" ".join([*numbers, reading(record) + cause]))
    yield "outcome", ", ".join(outcomes)
    if first["pass_ends_run"] and first["maps_attempt"]:
        yield "", "A pass ends the run: the build sets aside any attempt after it."
    yield from ((key, visible(first[key], 70)) for key in _DETAILS if first.get(key))
    for score in run.scores:
        yield f"score {score['name']}", "none" if score["value"] is None else f"{score['value']:g}"
    for label in run.labels:
        yield f"{label['kind']} {label['name']}", visible(label["value"] or "none", 70)
    yield from ((name, f"{n:,}") for name in _LISTS if (n := first[f"n_{name}"]) is not None)
    for message in run.messages:
        yield f"  {message.get('role') or 'no role'}", visible(message["text"] or "no text", 60)


def _answers(preview: Preview) -> Iterator[tuple[str, str]]:
    for row in preview.gold:
        yield _GOLDS[row["lack"]], counted(row["n"], "record")
    counts = {row["answer"] is not None: row["n"] for row in preview.answers}
    if counts:
        yield "unparsed", f"{counts.get(False, 0):,} of {counted(sum(counts.values()), 'answer')}"
    for row in preview.answers:
        reply = f"...{' '.join(row['ending'].split())} -> " if row["ending"] else ""
        gold = f" (gold {row['gold']:.20})" if row["gold"] else ""
        place = f"agent {row['agent']}, round {row['round_number']}"
        yield place, f"{reply}{row['answer'] or 'UNPARSED':.40}{gold}"


def _measures(preview: Preview) -> Iterator[tuple[str, str]]:
    for row in preview.measures:
        parts = [f"a number in {row['n_numbers']:,} of {counted(row['n'], 'record')}"]
        if row["n_numbers"]:
            parts[0] += f", from {row['lowest']:.4g} to {row['highest']:.4g}"
        if row["n_outside"]:
            parts.append(f"{row['n_outside']:,} OUTSIDE its range")
        if row["n_unreadable"]:
            parts.append(f"{row['n_unreadable']:,} NOT a number, such as {row['unreadable']:.40}")
        yield row["name"], "; ".join(parts)


def _labels(preview: Preview) -> Iterator[tuple[str, str]]:
    for row in preview.labels:
        values = [f"{one['value'] or 'none':.40} ({one['n']:,})" for one in row["commonest"]]
        if n_more := row["n_values"] - len(values):
            values.append(f"and {n_more:,} more")
        yield f"{row['kind']} {row['name']}", ", ".join(values)


def _scores(preview: Preview) -> Iterator[tuple[str, str]]:
    for field in sorted({field for field, _, _ in preview.scores}):
        for code, meaning in _READINGS.items():
            counts = {
                value or "null": count
                for (name, value, read), count in preview.scores.items()
                if (name, read) == (field, code)
            }
            values = sorted(counts, key=lambda value: (-counts[value], value))
            if shown := [f"{visible(value, 40)} ({counts[value]:,})" for value in values]:
                yield f"{field}: {meaning}", listed(shown, MAX_SCORES)
