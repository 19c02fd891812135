"""Gives each kind of mapped file the paths that rolecall.yml names for it, and their reader."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rolecall.formats.config.files import collection_of, takes
from rolecall.formats.config.logs import Log
from rolecall.formats.config.reviews import reviewed_sections
from rolecall.formats.config.sources import Join
from rolecall.formats.mapped.checks import find_misfits
from rolecall.formats.mapped.joins import SideTable, SideTables, read_side_rows
from rolecall.formats.mapped.options import Options, is_plan, read_plan
from rolecall.formats.mapped.records import MappedReader
from rolecall.intake.format import FileKind, Format
from rolecall.intake.jobs import short_hash
from rolecall.intake.source import SourceFile


def mapped_format(bare: Format, config: Options, files: Sequence[SourceFile] = ()) -> Format:
    """The kinds of `bare` take no file yet. `files` are those of the folder, once known."""
    plan, side_rows, runs = bare.kinds
    if config.plan and config.plan.file:
        plan = replace(
            plan,
            claims=partial(is_plan, config.plan.file),
            read=partial(read_plan, config.plan.encoding),
            version=short_hash([plan.version, config.plan.encoding]),
        )
    joins = list(dict.fromkeys(join for log in config.logs for join in log.own_tables().values()))
    of_reviews = {join for log in config.logs for join in log.review_tables().values()}
    tables = {join: SideTable.among(files, join, join in of_reviews) for join in joins}
    shared = [
        join
        for *_, section in reviewed_sections(config)
        for join in section.shared_tables().values()
    ]
    side_rows = replace(
        side_rows,
        claims=partial(_any_takes, joins),
        read=partial(read_side_rows, list(tables.values())),
        version=short_hash([side_rows.version, [table.version for table in tables.values()]]),
    )
    groups = ([other for other in config.logs if other.shares_files(log)] for log in config.logs)
    return Format(
        (plan, side_rows, *(_runs(runs, logs, tables, shared) for logs in groups)),
        is_mapped=True,
        review=partial(find_misfits, config),
        given_files=partial(mapped_format, bare, config) if joins else None,
    )


def _any_takes(joins: Sequence[Join], file: SourceFile) -> bool:
    return any(takes(join, file) for join in joins)


def _takes_runs(log: Log, shared: Sequence[Join], file: SourceFile) -> bool:
    return takes(log, file) and not _any_takes(shared, file)


def _runs(
    runs: FileKind, logs: Sequence[Log], tables: SideTables, shared: Sequence[Join]
) -> FileKind:
    own = {join: tables[join] for log in logs for join in log.own_tables().values()}
    recipe = [log.model_dump_json() for log in logs] + [table.version for table in own.values()]
    return replace(
        runs,
        claims=partial(_takes_runs, logs[0], shared),
        read=MappedReader(logs, own),
        reads_spans=len(logs) == 1
        and not (logs[0].records or logs[0].format or logs[0].reads_position),
        collection_of=partial(collection_of, logs[0]),
        collection_in_records=any(
            log.collection != logs[0].collection or log.has_collection_in_records for log in logs
        ),
        version=short_hash([runs.version, recipe]),
    )
