"""Harbor jobs, runs of Terminal-Bench 1, and ATIF trajectories. A trial is a run.

A folder is known by what it holds, since users rename it, or build on it alone. Every file of every
build is asked about, so a name is tested before the disk is.
"""

import re
from contextlib import suppress
from pathlib import Path

from rolecall.common.errors import RolecallError
from rolecall.formats.harbor.jobs import assemble
from rolecall.formats.harbor.results import outline_result
from rolecall.formats.harbor.transcripts import read_transcript
from rolecall.formats.shared.outlines import find, mentions, name_of, plain_name
from rolecall.formats.shared.translation import file_kind, translation
from rolecall.intake.json_records import read_json
from rolecall.intake.records import Record
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream

ATIF = rb'"ATIF-v'
_JOB = rb'"n_total_trials"'
_JOB_CONFIG = rb'"n_concurrent_trials"|"job_name"[\s\S]*"(?:agents|datasets|tasks)"'
_TRIAL = rb'"trial_name"[\s\S]*"task_checksum"|"task_checksum"[\s\S]*"trial_name"|"trial_uri"'
_TRIAL_CONFIG = rb'"trial_name"[\s\S]*"trials_dir"|"trials_dir"[\s\S]*"trial_name"'
_TRIAL_NAME = re.compile(r".+__[A-Za-z0-9]{7}")
_TRIAL_PARTS = frozenset(("agent", "verifier", "artifacts", "steps", "user-agent"))
_TERMINAL_BENCH_PARTS = frozenset(("agent-logs", "sessions", "panes"))
_TERMINAL_BENCH_TRIAL_NAME = re.compile(r".+\.\d+-of-\d+\..+")


def _is_job(folder: Path) -> bool:
    return mentions(find(folder, "result.json"), _JOB)


def _is_trial(folder: Path) -> bool:
    if mentions(find(folder, "config.json"), _TRIAL_CONFIG):
        return True
    if mentions(find(folder, "result.json"), _TRIAL):
        return not _is_job(folder)
    return bool(_TRIAL_NAME.fullmatch(folder.name)) and _is_job(folder.parent)


def _part_of_trial(file: SourceFile) -> tuple[str, ...]:
    """The folders between a trial's own and the file; none if it is in no subfolder of a trial."""
    folders = file.folders
    for depth, name in enumerate(folders):
        if name in _TRIAL_PARTS and _is_trial(file.path.parents[len(folders) - depth]):
            return folders[depth:]
    return ()


def is_result(file: SourceFile) -> bool:
    """By its place, so that a result which breaks off is reported as that."""
    name, folder = name_of(file), file.path.parent
    if name == "result.json":
        return _is_trial(folder) and not _part_of_trial(file)
    return name == "config.json" and not mentions(file.path, _TRIAL_CONFIG) and _is_job(folder)


def is_transcript(file: SourceFile) -> bool:
    if "agent" not in file.folders or not name_of(file).endswith(".json"):
        return False
    part = _part_of_trial(file)
    within = part[2:] if part[:1] == ("steps",) else part
    is_main = within == ("agent",) and name_of(file) == "trajectory.json"
    return is_main or (within[:1] == ("agent",) and mentions(file.path, ATIF))


def rest_of_folder(result: Path) -> list[Path]:
    """The result of a job, of a trial or of Terminal-Bench 1 stands for its folder."""
    name, folder = plain_name(result.name), result.parent
    is_summary = (name == "result.json" and (_is_job(folder) or _is_trial(folder))) or (
        name == "results.json" and mentions(find(folder, "run_metadata.json"), _JOB_CONFIG)
    )
    return [path for path in folder.iterdir() if path != result] if is_summary else []


def why_not_read(file: SourceFile) -> str | None:
    name, folder = name_of(file), file.path.parent
    if _part_of_trial(file):
        return "written by the agent or the tests of a Harbor trial"
    if not _TERMINAL_BENCH_PARTS.isdisjoint(file.folders) and any(
        map(_TERMINAL_BENCH_TRIAL_NAME.fullmatch, file.folders)
    ):
        return "written by the agent or the tests of a Terminal-Bench trial"
    if name in ("config.json", "lock.json", "analysis.json") or _TRIAL_NAME.fullmatch(folder.name):
        # A trial's configuration is all that shows one that never finished, or lost its result.
        if _is_trial(folder):
            is_needed = name == "config.json" and not _has_record(find(folder, "result.json"))
            return None if is_needed else "the bookkeeping of a Harbor trial"
        if name != "config.json" and (
            _is_job(folder) or mentions(find(folder, "config.json"), _JOB_CONFIG)
        ):
            return "the bookkeeping of a Harbor job"
    return None


def _has_record(path: Path | None) -> bool:
    if path:
        with suppress(RolecallError), Stream(SourceFile(path, path.name)) as stream:
            return isinstance(next(read_json(stream), None), Record)
    return False


FORMAT = translation(
    file_kind(
        "harbor",
        outline_result,
        sign=rb'"(?:trial_name|n_total_trials|n_concurrent_trials)"',
        claims=is_result,
    ),
    file_kind("harbor_transcript", read=read_transcript, sign=ATIF, claims=is_transcript),
    assemble=assemble,
    looked_for="Harbor jobs",
    skips=why_not_read,
    companions=rest_of_folder,
)
