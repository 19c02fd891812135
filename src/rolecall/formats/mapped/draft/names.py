"""What harnesses tend to call things. A name puts a field first; only its values settle a guess."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rolecall.intake.table_rows import column_name

# Each word is a pattern for the last part of a field's path, in snake case. The likeliest is first.
_NAMES = {
    "problem": """problem_uid problem_id task_id question_id instance_id sample_id example_id
        item_id doc_id case_id qid problem task uid id name question idx index""",
    "plain_id": "(problem|task|question|instance|sample|example)_id",  # Never an agent's.
    "sample": "sample_id",  # A problem's, or else which of its repeats this is.
    "row": "uid id idx index name",  # An id that may be a run's.
    # It may as well number a passage's questions, or the templates of a prompt.
    "numbered": "(problem|task|question|prompt|query|example|item)_(id|idx|index|number|num|no)",
    "question": """question problem problem_statement question_text query input prompt instruction
        user_input input_text prompt_text user_prompt task_description description goal""",
    "outcome": """correct is_correct success is_success passed is_passed pass solved is_solved
        resolved outcome grade verdict reward score exact_match em acc accuracy result ok _value
        (?!(.*_)?(not_|(attack|jailbreak|injection)_succ)).*_(correct|success|passed|(re)?solved)""",
    "score": """(.*_)?(score|reward|rating|f1|bleu|rouge_?.?|meteor|(win|pass|success)_rate|quality)
        (.*_)?(acc|accuracy|precision|recall|similarity|(help|faith)fulness|relevanc[ey]|coherence)
        .*_correctness""",
    "loss": """(.*_)?(loss|perplexity|ppl|nll|wer|cer|mae|r?mse|distance|error_rate) toxicity.*
        (.*_)?brier(_score)?""",
    "spending": """(.*_)?(cost|latency|duration|elapsed|time|tokens|retries)(_usd|_m?s|_sec.*)?
        (.*_)?(latency|duration)(_m?s)?_(mean|avg|p[0-9]+)(_m?s)?""",
    # An outcome that cannot mean that a request went through, and one that can.
    "grade": "(is_)?(correct|solved) passed pass resolved exact_match em reward _value",
    "done": "(.*_)?(success|ok)",
    "grading": ".*(reward|grad|eval|judg|scor|metric|mark|assert|check|correct|pass|verdict).*",
    "grader": ".*(reward|grad|eval|judg|scor).*",
    "metric": r"(.*[\W_])?(mean|avg|acc|f1|bleu|rouge|pass@|exact.?match|ndcg|mrr).*",
    "summary": "num n count total n_samples num_samples support stderr std acc_stderr acc accuracy",
    "gold": "gold gold_answer ground_truth correct_answer correct_label",
    "key": "(gold|target|expected|reference|true)(_.*)? label truth y y_true solution answers?",
    "answer": "final_answer prediction predicted_answer",
    "reply": "(.*_)?(pred.*|response|output|completion|answer|generation|guess)",
    "by_product": """(?!validate_.*answer).*(time|date|latency|duration).* .*tokens
        (response|output|pred).* .+status.*""",
    # Flags that describe a run, or that mark a bad one. To read one as a pass is plainly wrong.
    "fact": """.*(trunc|cache|stream|err|fail|wrong|incorrect|refus|halluc|toxic|flag|skip|done).*
        .*(finish|crash|abort|exit|return_?code|invalid|mistake|unsafe|harm|violat|complete).*
        .*(pars|stop|retri|jailbr|missed).* (.*_)?(bad|not|no)(_.*)? (gold|target|(used?|n|num)_).*
        (?!(validate|check|verify|evaluate|grade|judge)_).*answer
        .*(count|calls|steps|idx|index|cost|length|elapsed|seconds|_m?s)
        .*(attack|injection)_succ.*""",
    "fault": """(?!(.*_)?(no|not|non|without)_)(.*_)?(fail(ed|ure)?|wrong|incorrect|error(ed)?)
        (is_|has_)?(hallucinat.*|mistake|invalid|unsafe|harmful|toxic|crashed|bad|jailbr.*|missed)
        (is_)?not_(correct|passed|solved|resolved) (.*_)?(attack|injection)_succe.*""",
    "slice": """domain subject subset category topic difficulty level task_type question_type
        language split task""",
    "factor": """prompt prompt_style template agents n_agents num_agents team_size size topology
        rounds n_rounds num_rounds shots n_shots n k t temp temperature reasoning_effort system
        config version v checkpoint ckpt step budget""",
    "condition": """temperature top_p max_tokens reasoning_effort message_limit token_limit
        time_limit step_limit data_version grader simulated_user harness_version temp
        max_(new|output|completion)_tokens (judge|grader)_model""",
    "of_a_run": ".*id .*(run|seed|file|path|hash|commit|job|host|rank|shard).*",
    "shard": "shard rank part chunk worker gpu device batch node",
    "benchmark": "benchmark benchmark_id dataset suite",
    "actor": "actor actor_model model model_name model_id model_name_or_path llm",
    "arm": "arm condition method variant strategy treatment setting protocol",
    "repeat": """repeat replicate rep seed epoch trial run sample repetition rollout sample_index
        sample_idx (trial|run|repeat|rollout)_(index|idx)""",
    "attempt": "attempt attempt_number attempt_index iteration iter round",
    "retry": "retry retry_number rerun",
    "error": "error exception",
    # These may as well say how the code that a model wrote has failed.
    "trouble": "(error|exception|err)_(message|msg) err traceback (run_)?status",
    "retries": "retries n_retries num_retries",
    "input_tokens": "input_tokens prompt_tokens tokens_in",
    "output_tokens": "output_tokens completion_tokens tokens_out",
    "cost_usd": "cost_usd total_cost cost",
    "wall_time_s": "wall_time_s duration_s elapsed_s",
    "started_at": "started_at start_time",
    "ended_at": "ended_at end_time finished_at",
    "messages": "messages traj trajectory transcript conversation history turns chat steps",
    "verdicts": "verdicts attempts evaluations submissions",
    "role": "role agent agent_id agent_name speaker sender source from name",
    "agent": "agent agent_id agent_name speaker sender sent_from name",
    "text": "content text message",
}
# Several kinds in one.
RATING = "outcome score loss"
RESULT = f"{RATING} answer error retries cost_usd by_product"  # What a run gave, so no setting.
COUNTER = "repeat attempt retry"
NO_GRADE = f"""fact by_product problem question summary gold slice factor condition shard benchmark
    actor arm {COUNTER} role text"""


def named(kinds: str, fields: Iterable[str]) -> list[str]:
    """The fields whose names suggest one of these kinds: by kind, and the shallowest first."""
    ranks = {field: rank for field in fields if (rank := _rank(kinds, field))}
    return sorted(ranks, key=ranks.__getitem__)


def guess(kinds: str, fields: Iterable[str]) -> str | None:
    return next(iter(named(kinds, fields)), None)


def is_of_judge(field: str) -> bool:
    """Such as `judge.model`, which says nothing of the run that was judged."""
    return bool(re.search(r"(?i)judge|grader|evaluator|scorer", field.rpartition(".")[0]))


def is_named(kinds: str, field: str) -> bool:
    return _rank(kinds, field) is not None


@lru_cache(maxsize=2**16)
def _rank(kinds: str, field: str) -> tuple[int, int, int] | None:
    name = re.sub(r"\.(text|raw|content)$", "", field).rpartition(".")[2]  # As in `input.text`.
    # A spreadsheet may ask `Correct?`.
    name = column_name(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).rstrip("?:_")
    for number, kind in enumerate(kinds.split()):
        for place, word in enumerate(_NAMES[kind].split()):
            if re.fullmatch(word, name):
                return number, field.count("."), place
    return None
