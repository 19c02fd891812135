"""A comparison as JSON, and as Markdown for a pull request's comment."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, replace

from rolecall.common.terminal import visible
from rolecall.common.values import as_json_value
from rolecall.outputs.comparison.blocks import Command, Digest, Line, Table
from rolecall.outputs.escaping import for_markdown
from rolecall.warehouse.comparing.results import Results
from rolecall.warehouse.marts import SIMULATED


def as_json(results: Results, n_problems: int | None) -> str:
    shared = {"x": results.x, "y": results.y, "is_simulated": results.is_simulated}
    rows = [
        {"benchmark_id": it.benchmark_id}
        | shared
        | asdict(replace(it, disagreements=it.disagreements[:n_problems]))
        for it in results.benchmarks
    ]
    return json.dumps(as_json_value(rows), indent=2)


def as_markdown(digest: Digest) -> Iterator[str]:
    # Every line starts with markup of ours, so that no text from a log can open a block.
    yield f"### {_inert(digest.verdict)}"
    for remark in filter(None, (digest.caution, digest.is_simulated and SIMULATED)):
        yield from ("", f"> **{_inert(str(remark))}**")
    for block in digest.blocks:
        for number, line in enumerate(block.lines):
            label = f"**{block.label}:**"
            if number == 0 and not (isinstance(line, str) and not block.lines[1:]):
                yield from ("", label)
            yield ""
            if isinstance(line, str):
                yield f"{'-' if block.lines[1:] else label} {_inert(line)}"
            else:
                yield from _block(line)


def _block(line: Line) -> Iterator[str]:
    if isinstance(line, Command):
        yield f"    {visible(line.text)}"
    elif isinstance(line, Table):
        head, *rows = (f"| {' | '.join(map(_inert, row))} |" for row in (line.head, *line.rows))
        yield from (head, "|---" * len(line.head) + "|", *rows)


def _inert(text: str) -> str:
    """After a list's dash, a heading or another list could still start."""
    return re.sub(r"^\s*(\d*)([-+#.)])(?=[\s#-]|$)", r"\1\\\2", for_markdown(text)).lstrip()
