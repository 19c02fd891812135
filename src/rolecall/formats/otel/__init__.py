"""Spans in OpenTelemetry's GenAI conventions or OpenInference's. A trace is a run.

A trace may lie in several files, so each span lands as a record and they are put together later.
"""

from functools import partial
from typing import TYPE_CHECKING

from rolecall.formats.otel.reader import SIGN, as_outline, is_wanted, read_spans
from rolecall.formats.otel.runs import assemble
from rolecall.formats.shared.translation import file_kind, translation
from rolecall.intake.format import Format

if TYPE_CHECKING:
    from rolecall.formats.otel.options import Options


def configured(config: "Options") -> Format | None:
    if config.spans is None:
        return None
    from rolecall.formats.otel.naming import named_format  # Imports the mapping's language.

    return named_format(FORMAT, config.spans)


FORMAT = translation(
    file_kind(
        "otel", read=partial(read_spans, None), sign=SIGN, matches=is_wanted, reshape=as_outline
    ),
    # It takes no file until rolecall.yml names some.
    file_kind("otel_side_table", has_collection=False, collection_in_records=False),
    assemble=assemble,
    looked_for="OpenTelemetry spans",
    configured=configured,
)
