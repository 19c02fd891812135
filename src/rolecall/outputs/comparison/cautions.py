"""The audit's findings on a compared pair, in the comparison's own names for its sides."""

import re
from collections.abc import Iterator

from rolecall.warehouse.comparing.results import BenchmarkResult, Results
from rolecall.warehouse.comparing.sides import PARTS
from rolecall.warehouse.findings import Finding, without_echoes

MAX_WHOLE_WARNINGS = 2  # With more, each is cut to its summary.


def worded_findings(results: Results, is_whole: bool) -> dict[tuple[str, str], str]:
    """One for each check and status, worst first."""
    found: dict[tuple[str, str], dict[Finding, BenchmarkResult]] = {}
    for result in results.benchmarks:
        for finding in without_echoes(result.findings):
            found.setdefault((finding.check_name, finding.status), {}).setdefault(finding, result)
    worded = {}
    for (name, status), group in found.items():
        finding, result = next(iter(group.items()))
        text = finding.message
        if status == "waived":
            text = f"waived, because: {finding.waiver_reason}"
        elif len(found) > MAX_WHOLE_WARNINGS and not is_whole:
            text = finding.summary
        if finding.vs_arm is not None:
            text = with_names(text, _audit_names(results, result))
        scope = list(_scope(results, result, finding))
        scope += [f"{len(group) - 1:,} more like it"] if len(group) > 1 else []
        worded[name, status] = (
            f"{name} ({', '.join(scope)}): {text}" if scope else f"{name}: {text}"
        )
    return worded


def _audit_names(results: Results, result: BenchmarkResult) -> dict[str, str]:
    """The audit calls a pair's cells by the parts that differ, with or without the collection."""
    cells, names = (vars(result.x_cell), vars(result.y_cell)), {}
    for cell, name in zip(cells, (results.x, results.y), strict=True):
        for parts in (PARTS, PARTS[1:]):
            called = " / ".join(cell[part] for part in parts if cells[0][part] != cells[1][part])
            # A plain word or number may stand in the sentence for itself.
            if not called.isalpha() and any(map(str.isalpha, called)):
                names[called] = name
    return names


def with_names(text: str, names: dict[str, str]) -> str:
    """For a sentence that was worded elsewhere."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    whole = rf"(?<![\w-])({choices})(?![\w-]|\.\w)"
    return re.sub(whole, lambda name: names[name[0]], text) if names else text


def _scope(results: Results, result: BenchmarkResult, finding: Finding) -> Iterator[str]:
    """What the message leaves to the columns beside it."""
    if finding.benchmark_id and results.benchmarks[1:]:
        yield finding.benchmark_id
    is_reversed = finding.cell_ids == (result.y_cell.cell_id, result.x_cell.cell_id)
    if finding.vs_arm is not None and is_reversed:
        yield f"as {results.y} vs {results.x}"
    elif finding.arm and not finding.vs_arm:
        yield results.x if result.x_cell.cell_id in finding.cell_ids else results.y
