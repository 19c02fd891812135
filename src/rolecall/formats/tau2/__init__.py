"""Results of tau2-bench. A simulation, in which an agent serves a simulated user, is a run."""

from pathlib import Path

from rolecall.formats.shared.outlines import find, mentions, name_of, plain_name
from rolecall.formats.shared.translation import file_kind, translation
from rolecall.formats.tau2.results import assemble, outline_submission, read_results
from rolecall.formats.tau2.simulations import RESULTS_NAME, outline_simulation
from rolecall.intake.source import SourceFile

# Folders beside the results, of each task's debugging logs and audio.
_BOOKKEEPING = ("artifacts", "tasks", "hallucination_discarded")


def lies_among_simulations(file: SourceFile) -> bool:
    return file.folders[-1:] == ("simulations",) and file.container == "json"


def is_simulation(file: SourceFile) -> bool:
    return lies_among_simulations(file) and _is_launch(file.path.parents[1])


def is_named_submission(file: SourceFile) -> bool:
    return "submission.json" in file.name and name_of(file) == "submission.json"


def simulations_of(results: Path) -> list[Path]:
    folder = results.with_name("simulations")
    is_index = plain_name(results.name) == RESULTS_NAME and folder.is_dir()
    return [folder] if is_index and _is_launch(results.parent) else []


def why_not_read(file: SourceFile) -> str | None:
    for depth, name in enumerate(reversed(file.folders), 1):
        if name in _BOOKKEEPING and _is_launch(file.path.parents[depth]):
            return "tau2-bench's logs of single tasks and discarded tries"
    return None


def _is_launch(folder: Path) -> bool:
    return mentions(find(folder, RESULTS_NAME), rb'"agent_info"\s*:')


FORMAT = translation(
    file_kind("tau2", read=read_results, sign=rb'"(?:agent_info|user_info|simulations)"\s*:'),
    file_kind(
        "tau2_simulation",
        outline_simulation,
        may_hold=lies_among_simulations,
        sign=rb'"termination_reason"',
        sign_bytes=2**20,
        claims=is_simulation,
    ),
    file_kind(
        "tau2_submission",
        outline_submission,
        may_hold=is_named_submission,
        sign=rb'"pass_1"',
        sign_bytes=2**20,
        has_collection=False,
    ),
    assemble=assemble,
    looked_for="tau2-bench results",
    skips=why_not_read,
    companions=simulations_of,
)
