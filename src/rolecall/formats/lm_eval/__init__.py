"""lm-evaluation-harness. A document is a run, and each of its lines is one grading of it."""

from functools import partial

from rolecall.formats.lm_eval.results import outline_results, rest_of_launch
from rolecall.formats.lm_eval.samples import read_samples
from rolecall.formats.shared.outlines import SIGN_BYTES, is_outline, read_outlines
from rolecall.intake.format import FileKind, Format

SAMPLES = FileKind(
    name="lm_eval",
    table="lm_eval_samples",
    matches=is_outline,
    sign=rb'"(?:filtered_resps"|gen_args_0"|doc_id": ?\d+,\s*"doc")',
    sign_bytes=SIGN_BYTES,
    read=read_samples,
    lists=("messages",),
    collection_in_records=True,
)
RESULTS = FileKind(
    name="lm_eval_results",
    table="lm_eval_results",
    matches=is_outline,
    sign=rb'"(?:n-shot|group_subtasks|alias|doc_to_text)"',
    sign_bytes=SIGN_BYTES,
    read=partial(read_outlines, outline_results),
    collection_in_records=True,
)
FORMAT = Format(
    (SAMPLES, RESULTS),
    companions=rest_of_launch,
    looked_for="lm-evaluation-harness logs",
    gives_way=True,
)
