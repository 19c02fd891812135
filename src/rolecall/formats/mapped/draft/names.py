"""What harnesses tend to call things, likeliest first."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rolecall.intake.table_rows import column_name

_NAMES = {
    "problem": """problem_uid problem_id task_id question_id instance_id sample_id example_id
        item_id doc_id case_id qid problem task uid id name question idx index""",
    "outcome": """correct is_correct success is_success passed is_passed pass solved is_solved
        resolved outcome grade verdict reward score exact_match em acc accuracy result ok""",
    # An outcome that cannot mean that a request went through, and an id that may be a run's.
    "grade": "correct is_correct passed pass solved is_solved resolved exact_match em reward",
    # A flag that is not a system's own answer, and the answer that it should have given.
    "done": "success is_success ok",
    "key": "label gold gold_label target expected answer truth ground_truth reference y y_true",
    "row": "uid id idx index name",
    "question": """question problem problem_statement question_text query input prompt instruction
        user_input input_text prompt_text user_prompt task_description description goal""",
    "summary": "num n count total n_samples num_samples support stderr std acc_stderr acc accuracy",
    "slice": """domain subject subset category topic difficulty level task_type question_type
        language split task""",
    "factor": """prompt prompt_style template agents n_agents num_agents team_size size topology
        rounds n_rounds num_rounds shots n_shots n k t temp temperature reasoning_effort system
        config version v checkpoint ckpt step budget""",
    "condition": """temperature top_p max_tokens reasoning_effort message_limit token_limit
        time_limit step_limit data_version grader simulated_user harness_version""",
    "shard": "shard rank part chunk worker gpu device batch node",
    "benchmark": "benchmark benchmark_id dataset suite",
    "actor": "actor actor_model model model_name model_id model_name_or_path llm",
    "arm": "arm condition method variant strategy treatment setting protocol",
    "repeat": """repeat replicate rep seed epoch trial run sample repetition rollout sample_index
        sample_idx trial_index run_index""",
    "attempt": "attempt attempt_number attempt_index iteration iter round",
    "retry": "retry retry_number rerun",
    "answer": "final_answer prediction predicted_answer",
    "gold": "gold gold_answer ground_truth correct_answer correct_label",
    "error": "error exception",
    "retries": "retries n_retries num_retries",
    "input_tokens": "input_tokens prompt_tokens tokens_in",
    "output_tokens": "output_tokens completion_tokens tokens_out",
    "cost_usd": "cost_usd total_cost cost",
    "wall_time_s": "wall_time_s duration_s elapsed_s",
    "started_at": "started_at start_time",
    "ended_at": "ended_at end_time finished_at",
    "messages": "messages traj trajectory transcript conversation history turns chat",
    "verdicts": "verdicts attempts evaluations submissions",
    "role": "role agent agent_id agent_name speaker sender source name",
    "agent": "agent agent_id agent_name speaker sender",
    "text": "content text message",
}
_FLAG = re.compile(r"_(correct|success|passed|solved|resolved)$")
_LOSS = re.compile(r"(^|_)(loss|perplexity|ppl|wer|cer|mae|r?mse|distance|error_rate)$")
_SCORE = re.compile(
    r"(^|_)(score|reward|rating|f1|bleu|rouge_?\w?|meteor|(win|pass|success)_rate|quality|acc"
    r"|accuracy|precision|recall|similarity|helpfulness|faithfulness|relevance|coherence)$"
)
_GRADES = re.compile(r"reward|grad|eval|judg|scor|metric|mark|assert|check|correct|pass|verdict")
_BY_PRODUCT = re.compile(r"time|date|status|latency|duration|tokens$|^(response|output|pred)")
_METRIC = re.compile(r"(?i)(^|[\W_])(mean|avg|acc|f1|bleu|rouge|pass@|exact.?match|ndcg|mrr)")
# Flags that describe a run, or that mark a bad one. To read one as a pass is plainly wrong.
_NO_GRADE = re.compile(
    r"trunc|cache|stream|err|fail|wrong|incorrect|refus|halluc|toxic|flag|skip|finish|done"
    r"|crash|abort|exit|return_?code|invalid|mistake|unsafe|harm|violat|(^|_)(bad|not|no)(_|$)"
    r"|complete|pars|stop|retri|answer$|^(gold|target|(used?|n|num)_)"
    r"|(count|calls|steps|idx|index|cost|length|elapsed|seconds|_m?s)$"
)


def outcomes(fields: Iterable[str]) -> list[str]:
    fields = list(fields)
    endings = (it for it in fields if it == "_value" or _FLAG.search(_last(it)))
    return [*candidates("outcome", fields), *endings]


def questions(fields: Iterable[str]) -> list[str]:
    """Also as `input.text`."""
    by_name = {re.sub(r"\.(text|raw|content)$", "", field): field for field in fields}
    order = _NAMES["question"].split()
    found = sorted(candidates("question", by_name), key=lambda it: order.index(_last(it)))
    return [by_name[name] for name in found]


def is_plain_grade(field: str) -> bool:
    return field == "_value" or bool(guess("grade", [field]))


def is_listed_grade(expression: str) -> bool:
    """By its own name, as in `steps[-1].reward`, or by its list's, as in `scores[0].value`."""
    holder, key = re.split(r"\[.*\]\.?", expression)
    is_of_grades = bool(_GRADES.search(_last(holder))) and not is_no_grade(key)
    return is_of_grades or is_plain_grade(key) or bool(scores([key]))


def is_no_grade(field: str) -> bool:
    is_of_design = any(guess(key, [field]) for key in _NAMES.keys() - {"outcome", "done", "key"})
    is_known = _NO_GRADE.search(_last(field)) or _BY_PRODUCT.search(_last(field))
    return is_of_design or (bool(is_known) and _last(field) != "status")


def is_metric(name: str) -> bool:
    return bool(rating([name]) or _METRIC.search(name))


def scores(fields: Iterable[str]) -> list[str]:
    return [field for field in fields if _SCORE.search(_last(field)) or is_loss(field)]


def is_loss(field: str) -> bool:
    return bool(_LOSS.search(_last(field)))


def rating(fields: Iterable[str]) -> str | None:
    """The likeliest of the fields to say how well a run did."""
    fields = list(fields)
    return next(iter(outcomes(fields) or scores(fields)), None)


def is_result(field: str) -> bool:
    """Whether it is something that a run gave, so that it cannot be what the experiment set."""
    is_named = any(guess(key, [field]) for key in ("answer", "error", "retries", "cost_usd"))
    is_by_product = _BY_PRODUCT.search(_last(field)) and not guess("condition", [field])
    return bool(is_named or is_by_product or rating([field]))


def candidates(key: str, fields: Iterable[str]) -> list[str]:
    """The fields whose names suggest `key`, the shallowest first."""
    names = _NAMES[key].split()
    ranked = [
        (field.count("."), names.index(last), field)
        for field in fields
        if (last := _last(field)) in names
    ]
    return [field for *_, field in sorted(ranked)]


def guess(key: str, fields: Iterable[str]) -> str | None:
    return next(iter(candidates(key, fields)), None)


@lru_cache(maxsize=2**14)
def _last(field: str) -> str:
    """The last part of its path, in snake case."""
    name = field.rpartition(".")[2]
    spaced = "".join(
        f"_{char}" if char.isupper() and before.islower() else char
        for before, char in zip(f" {name}", name, strict=False)
    )
    return column_name(spaced).rstrip("?:_")  # A spreadsheet may ask `Correct?`.
