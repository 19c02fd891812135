"""Lands a folder: find its files, land those that changed, verify, and swap the result in."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from rolecall.errors import RolecallError
from rolecall.intake.formats import LOOKED_FOR
from rolecall.intake.formats.mapped import RUNS, formats_of
from rolecall.intake.inventory import Inventory, account, plan_job, take_inventory
from rolecall.intake.jobs import Outcome, short_hash
from rolecall.intake.landing import commit, stage_tables, staging_area
from rolecall.intake.memory import Memo, recall, remember, stamp_of
from rolecall.intake.source import printable
from rolecall.intake.walk import list_files
from rolecall.intake.workers import Progress, run_jobs

if TYPE_CHECKING:
    from rolecall.config import Config
    from rolecall.mapping.checks import Misfit

CONFIG_NAME = "rolecall.yml"


@dataclass(frozen=True)
class IntakeResult:
    """The counts are of files whose records are in the landing, so not of manifests."""

    fingerprint: str
    n_files_landed: int
    n_files_reused: int
    misfits: "tuple[Misfit, ...]" = ()


def land_folder(
    folder: Path,
    landing: Path,
    *,
    config: Path | None = None,
    verify: bool = True,
    preview: bool = False,
    progress: Progress | None = None,
) -> IntakeResult:
    """Bring `landing` up to date with `folder`, or raise RolecallError and leave it as it was.

    `progress` is told the bytes done and the bytes in all, of the files that must be read.
    With `preview`, a mapping that would be refused still lands, so that its faults can be shown.
    """
    # Not resolved: the names that the user went through say which collection this is.
    root = Path(os.path.abspath(folder))  # noqa: PTH100
    _check_folders(root, landing)
    settings = find_config(root, config)
    mapped = formats_of(settings) if settings and settings.logs else ()
    inventory = take_inventory(list_files(root, landing, mapped), mapped, verify=verify)
    try:
        with staging_area(landing) as staging:
            earlier = recall(landing)
            memos = _land_files(inventory, earlier, staging, progress)
            outcomes = {name: memo.outcome for name, memo in memos.items()}
            misfits = _misfits(settings, inventory, outcomes)
            if fatal := [misfit.message for misfit in misfits if misfit.is_fatal]:
                is_previewable = any(outcome.format == RUNS.name for outcome in outcomes.values())
                if not (preview and is_previewable):
                    raise RolecallError(f"In {config or root / CONFIG_NAME}, {fatal[0]}")
            tables = account(inventory, outcomes, verify=verify) | {
                "config": [{"record": settings.model_dump_json()}] if settings else [],
                "mapping_misfits": [{"message": misfit.message} for misfit in misfits],
            }
            parts = stage_tables(landing, staging, tables)
            parts += [part for outcome in outcomes.values() for part in outcome.parts]
            read = [outcome for outcome in outcomes.values() if outcome.parts]
            n_landed = sum((staging / min(outcome.parts)).exists() for outcome in read)
            remember(staging, memos)
            commit(landing, staging, parts)
    except OSError as error:
        # Reading a user's file never raises this, so it is the landing that failed.
        cause = os.strerror(error.errno) if error.errno else error
        raise RolecallError(f"Cannot write to {printable(landing)}: {cause}.") from error
    # Each part is named after its content.
    fingerprint = short_hash([sorted(parts), verify])
    return IntakeResult(fingerprint, n_landed, len(read) - n_landed, misfits)


def _check_folders(root: Path, landing: Path) -> None:
    if not os.path.isdir(root):  # noqa: PTH112 (never raises)
        fault = "is not a folder" if os.path.lexists(root) else "does not exist"
        raise RolecallError(f"{printable(root)} {fault}: name a folder of {LOOKED_FOR}.")
    if root.resolve().is_relative_to(landing.resolve()):
        raise RolecallError(
            f"{printable(root)} lies in the landing folder {printable(landing)}, "
            "which builds overwrite: move one of them."
        )


def find_config(root: Path, config: Path | None) -> "Config | None":
    path = config or root / CONFIG_NAME
    if config is None and not os.path.lexists(path):
        if os.path.lexists(misnamed := path.with_suffix(".yaml")):
            raise RolecallError(f"{printable(misnamed)} is not read: rename it to {CONFIG_NAME}.")
        return None
    from rolecall.config import load_config  # Imports pydantic.

    return load_config(path)


def _misfits(
    settings: "Config | None", inventory: Inventory, outcomes: dict[str, Outcome]
) -> "tuple[Misfit, ...]":
    if not (settings and settings.logs):
        return ()
    from rolecall.mapping.checks import find_misfits

    files = inventory.listing.files.values()
    return tuple(find_misfits(settings, {file: outcomes[file.name] for file in files}))


def _land_files(
    inventory: Inventory, earlier: dict[str, Memo], staging: Path, progress: Progress | None
) -> dict[str, Memo]:
    memos, stamps, jobs = {}, {}, []
    for file in inventory.listing.files.values():
        try:
            status = file.path.stat()
        except OSError as error:
            raise RolecallError(f"{file.name} cannot be read: {error.strerror}.") from error
        # Taken before reading, so that a write during the read shows next time.
        stamps[file.name] = stamp = stamp_of(status)
        job = plan_job(inventory, file, status.st_size, staging)
        memo = earlier.get(file.name)
        if memo is None or memo.recipe != job.recipe:
            jobs.append(job)
        elif stamp is None or stamp != memo.stamp:
            jobs.append(replace(job, earlier=memo.outcome))
        else:
            memos[file.name] = memo
    outcomes = run_jobs(jobs, progress)
    for job in jobs:
        memos[job.file.name] = Memo(job.recipe, stamps[job.file.name], outcomes[job.file.name])
    return memos
