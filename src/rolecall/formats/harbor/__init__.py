"""Harbor jobs, runs of Terminal-Bench 1, and ATIF trajectories. A trial is a run."""

from functools import partial

from rolecall.formats.harbor import layout
from rolecall.formats.harbor.results import outline_result
from rolecall.formats.harbor.transcripts import read_transcript
from rolecall.formats.shared.outlines import SIGN_BYTES, is_outline, read_outlines
from rolecall.intake.format import FileKind, Format

RESULTS = FileKind(
    name="harbor",
    table="harbor_results",
    matches=is_outline,
    sign=rb'"(?:trial_name|n_total_trials|n_concurrent_trials)"',
    sign_bytes=SIGN_BYTES,
    claims=layout.is_result,
    read=partial(read_outlines, outline_result),
    collection_in_records=True,
)
TRANSCRIPTS = FileKind(
    name="harbor_transcript",
    table="harbor_transcripts",
    matches=is_outline,
    sign=layout.ATIF,
    sign_bytes=SIGN_BYTES,
    claims=layout.is_transcript,
    read=read_transcript,
    lists=("messages",),
    collection_in_records=True,
)
FORMAT = Format(
    (RESULTS, TRANSCRIPTS),
    looked_for="Harbor jobs",
    skips=layout.why_not_read,
    companions=layout.rest_of_folder,
    gives_way=True,
)
