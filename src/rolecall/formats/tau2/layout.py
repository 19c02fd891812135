"""Where tau2-bench puts its files, when it gives each launch a folder."""

from pathlib import Path

from rolecall.formats.shared.outlines import find, mentions, name_of
from rolecall.intake.source import SourceFile, without_compression

RESULTS_NAME = "results.json"
RESULTS_SIGN = rb'"(?:agent_info|user_info|simulations)"\s*:'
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
    is_index = without_compression(results.name) == RESULTS_NAME and folder.is_dir()
    return [folder] if is_index and _is_launch(results.parent) else []


def why_not_read(file: SourceFile) -> str | None:
    for depth, name in enumerate(reversed(file.folders), 1):
        if name in _BOOKKEEPING and _is_launch(file.path.parents[depth]):
            return "tau2-bench's logs of single tasks and discarded tries"
    return None


def _is_launch(folder: Path) -> bool:
    return mentions(find(folder, RESULTS_NAME), rb'"agent_info"\s*:')
