"""Results of tau2-bench. A simulation, in which an agent serves a simulated user, is a run."""

from functools import partial

from rolecall.formats.shared.outlines import SIGN_BYTES, is_outline, read_outlines
from rolecall.formats.tau2 import layout
from rolecall.formats.tau2.results import outline_submission, read_results
from rolecall.formats.tau2.simulations import outline_simulation
from rolecall.intake.format import FileKind, Format

RESULTS = FileKind(
    name="tau2",
    table="tau2_records",
    matches=is_outline,
    sign=layout.RESULTS_SIGN,
    sign_bytes=SIGN_BYTES,
    read=read_results,
    lists=("messages",),
    collection_in_records=True,
)
SIMULATION = FileKind(
    name="tau2_simulation",
    table="tau2_records",
    matches=is_outline,
    may_hold=layout.lies_among_simulations,
    sign=rb'"termination_reason"',
    claims=layout.is_simulation,
    read=partial(read_outlines, outline_simulation),
    lists=("messages",),
    collection_in_records=True,
)
SUBMISSION = FileKind(
    name="tau2_submission",
    table="tau2_records",
    matches=is_outline,
    may_hold=layout.is_named_submission,
    sign=rb'"pass_1"',
    read=partial(read_outlines, outline_submission),
    has_collection=False,
)
FORMAT = Format(
    (RESULTS, SIMULATION, SUBMISSION),
    looked_for="tau2-bench results",
    skips=layout.why_not_read,
    companions=layout.simulations_of,
    gives_way=True,
)
