"""Spans in OpenTelemetry's GenAI conventions or OpenInference's. A trace is a run.

A trace may lie in several files, so each span lands as a record and SQL puts them together.
"""

from functools import partial
from typing import TYPE_CHECKING

from rolecall.formats.otel.reader import SIGN, is_wanted, read_spans
from rolecall.formats.shared.outlines import SIGN_BYTES
from rolecall.intake.format import FileKind, Format

if TYPE_CHECKING:
    from rolecall.formats.otel.options import Options

SPANS = FileKind(
    name="otel",
    table="otel_spans",
    matches=is_wanted,
    sign=SIGN,
    sign_bytes=SIGN_BYTES,
    read=partial(read_spans, None),
    lists=("messages",),
    collection_in_records=True,
    version="2",
)
# It takes no file until rolecall.yml names some.
SIDE_ROWS = FileKind("otel_side_table", "otel_side_rows", has_collection=False)


def configured(config: "Options") -> Format | None:
    if config.spans is None:
        return None
    from rolecall.formats.otel.naming import named_format  # Imports the mapping's language.

    return named_format(FORMAT, config.spans)


FORMAT = Format((SPANS, SIDE_ROWS), looked_for="OpenTelemetry spans", configured=configured)
