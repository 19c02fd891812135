"""lm-evaluation-harness. A document is a run, and each of its lines is one grading of it."""

from rolecall.formats.lm_eval.launches import assemble
from rolecall.formats.lm_eval.results import outline_results, rest_of_launch
from rolecall.formats.lm_eval.samples import read_samples
from rolecall.formats.shared.translation import file_kind, translation

FORMAT = translation(
    file_kind(
        "lm_eval",
        read=read_samples,
        sign=rb'"(?:filtered_resps"|gen_args_0"|doc_id": ?\d+,\s*"doc")',
    ),
    file_kind(
        "lm_eval_results", outline_results, sign=rb'"(?:n-shot|group_subtasks|alias|doc_to_text)"'
    ),
    assemble=assemble,
    companions=rest_of_launch,
    looked_for="lm-evaluation-harness logs",
)
