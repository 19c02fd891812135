"""Makes a run of each sample."""

from collections import Counter
from collections.abc import Iterator
from operator import itemgetter

from rolecall.common.groups import keyed
from rolecall.formats.inspect.logs import Log, headlines, notes, settle
from rolecall.formats.inspect.scores import Grading
from rolecall.formats.shared.translation import Launch, Note, Run
from rolecall.intake.assembly import Outlines
from rolecall.intake.records import Fields

_OF_A_SAMPLE = (
    *("source_file", "source_line", "header", "is_header_only", "problem", "epoch", "started"),
    *("scored", "is_invalidated", "retries", "choice_order", "question_key", "particulars"),
    *("served", "has_cached", "agent_models"),
)
_OF_A_SCORE = ("name", "scorer", "key", "number", "value", "reason", "n_edits")
_RESTORE = "Copy it again, or run the eval again."
_FAILURES = {
    **dict.fromkeys(("grader_failed", "scoring_failed"), "judge_failed"),
    "zeroed": "sentinel_score",
}


def assemble(outlines: Outlines) -> Iterator[Launch | Run | Note]:
    """It reads the outlines twice, so that only a little of each is held for long."""
    samples = list(map(_in_brief, outlines.read()))
    files = keyed(samples, itemgetter("source_file"))
    logs = {name: Log(files[name], outlines.options) for name in sorted(files)}
    settle(list(logs.values()), outlines.options)
    by_name = keyed(logs.values(), lambda log: log.benchmark)
    benchmarks = {name: _Benchmark(own) for name, own in by_name.items()}
    for sample, whole in zip(samples, outlines.read(), strict=True):
        log = logs[sample["source_file"]]
        yield _run(sample | whole, log, benchmarks[log.benchmark])
    for log in logs.values():
        log.launch.headlines = list(headlines(log))
    yield from notes(list(logs.values()))
    for name in sorted(outlines.kinds.keys() - logs.keys()):
        summary = f"{name} is empty or breaks off before its first sample, so its runs are lost."
        yield Note(check_name="inspect_no_samples", about=name, summary=summary, advice=_RESTORE)


def _in_brief(sample: Fields) -> Fields:
    finals = [{key: row[key] for key in _OF_A_SCORE} for row in sample["scores"] if row["is_final"]]
    brief = {key: sample[key] for key in _OF_A_SAMPLE if key in sample}
    return brief | {"finals": finals, "has_error": bool(sample["run"]["error"])}


class _Benchmark:
    """What only all of its logs together can tell."""

    def __init__(self, logs: list[Log]) -> None:
        samples = [sample for log in logs for sample in log.samples]
        self.cluster_key = min(filter(None, (log.header["cluster"] for log in logs)), default=None)
        # A log may leave out an empty list of retries, which shows once another sample has some.
        self.no_retries = 0 if any(sample["retries"] for sample in samples) else None
        self.eval_order: dict[str, int] = {}
        for log in sorted(logs, key=lambda log: (log.header["created"], log.eval_key)):
            self.eval_order.setdefault(log.eval_key, len(self.eval_order))
        self.cached_evals = {
            log.eval_key for log in logs if any(one["has_cached"] for one in log.samples)
        }
        # A letter is another answer in each order of the choices.
        orders = {(one["problem"], one["choice_order"]) for one in samples if one["choice_order"]}
        self.n_orders = Counter(problem for problem, _ in orders)
        self.instructions = {question for log in logs for question in _instructions(log.samples)}
        # Providers answer under a name of their own, so only a departure from the usual one tells.
        self.usual_names = {}
        for model, own in keyed(logs, lambda log: log.header["model"] or "").items():
            served = Counter(name for log in own for one in log.samples for name in one["served"])
            ranks = [(not model.endswith(name), -n, name) for name, n in served.items()]
            self.usual_names[model] = min(ranks)[-1] if ranks else None


def _instructions(samples: list[Fields]) -> Iterator[str]:
    """Where the input is a mere instruction, and the problem lies in a sandbox, it names none."""
    asked = keyed((one for one in samples if one["question_key"]), itemgetter("question_key"))
    for question, own in asked.items():
        differ = len(asked) == 1 or len({sample["particulars"] for sample in own}) > 1
        if differ and len({sample["problem"] for sample in own}) > 1:
            yield question


def _run(sample: Fields, log: Log, benchmark: _Benchmark) -> Run:
    header, problem, epoch, fate = log.header, sample["problem"], sample["epoch"], sample["fate"]
    where = (header["task"], header["model"], problem and f"sample {problem}, epoch {epoch}")
    run = Run(
        launch=log.launch,
        parts=[sample],
        transcripts=[sample],
        excerpt=", ".join(filter(None, where)),
        problem=problem,
        key=[log.eval_key, epoch],
        **sample["run"],
    )
    if fate == "duplicate":
        run.is_copy = True
        run.detail = "the run is at {source_file}:{source_line}".format_map(sample["kept"])
    elif fate == "retried":
        run.set_aside_reason, run.problem = fate, None  # Its cell has lost no run.
        run.detail = "the eval died at once, and was started again"
    elif fate == "no_samples":
        run.set_aside_reason, run.detail = fate, "the log has only a header"
    elif fate == "never_scored":
        # The samples of an eval that nobody scored are not lost runs of its cell.
        run.set_aside_reason, run.problem, run.detail = fate, None, "the log has no scores"
        if log.offers:
            run.detail = f"the log is scored only by {', '.join(one.name for one in log.offers)}"
    if fate:
        return run

    run.sweep = [benchmark.eval_order[log.eval_key], epoch]
    run.run_id, run.config_version = header["run_id"], header["task_version"]
    run.retries = benchmark.no_retries if sample["retries"] is None else sample["retries"]
    run.question = None if sample["question_key"] in benchmark.instructions else sample["question"]
    graders, chosen = sample["graders"], log.grading.chosen
    grader = graders.get(chosen.scorer if chosen else "") or graders.get("")
    run.labels = [{"kind": "condition", "name": "grader", "value": grader}]
    if benchmark.cached_evals:  # A reply from the cache costs nothing, and is no new draw.
        use = "read" if log.eval_key in benchmark.cached_evals else "unread"
        run.labels.append({"kind": "condition", "name": "cache", "value": use})
    run.labels += sample["metadata"]
    cluster = (one["value"] for one in sample["metadata"] if one["name"] == benchmark.cluster_key)
    unusual = set(sample["served"]) - {benchmark.usual_names[header["model"] or ""]}
    run.settled = {
        "logged_repeat": str(epoch),
        "evaluator_model": grader,
        "verdict_budget": header["attempts"],
        "cluster_id": next(cluster, None),
        "other_model": min([*unusual, *sample["fallbacks"]], default=None),
        "is_replay": sample["is_replay"],
    }
    _grade(run, sample, log.grading, is_shuffled=benchmark.n_orders[problem] > 1)
    return run


def _grade(run: Run, sample: Fields, grading: Grading, *, is_shuffled: bool) -> None:
    graded, is_invalidated = sample["graded"], sample["is_invalidated"]
    is_regraded = (graded["n_edits"] > 0 and not is_invalidated) or sample["is_scored_late"]
    attempts = grading.attempts(sample, is_regraded)
    for row in attempts:
        if is_shuffled and row.get("choice") is not None:
            row["answer"] += f") {row['choice']}"
    early = [row for row in attempts if not row["is_final"]]
    # An unreadable first verdict is no first pass: as a wrong one, it would invent a recovery.
    first_pass = early[0]["verdict"] if early else None
    answers = {row["answer"] for row in attempts}
    has_one_answer = len(attempts) == 1 or (len(answers) == 1 and None not in answers)
    # To regrade a run's only answer is to regrade its first pass: nothing was lost or won.
    if is_regraded and has_one_answer and first_pass is not None:
        first_pass = graded["grade"]
    unreadable = min(filter(None, (row["unreadable_verdict"] for row in early)), default=None)
    if graded["grade"] is None and not (is_invalidated or grading.is_score_only):
        unreadable = unreadable if graded["value"] is None else graded["value"]
    has_result = graded["grade"] is not None or graded["score"] is not None
    is_silent = graded["reason"] == "no_response" and run.error is None
    failure = sample["shortfall"] or ("empty_answer" if is_silent else None)
    run.outcome, run.is_score_only = graded["grade"], grading.is_score_only
    run.scores, run.verdicts = list(grading.scores(sample)), attempts
    run.settled |= {
        "first_pass_correct": first_pass,
        "verdicts_logged": bool(grading.chosen) and not grading.is_score_only,
        "unreadable_grade": None if unreadable is None else f"{grading.name} = {unreadable[:80]}",
        "attrition_cause": _attrition_cause(sample, grading.is_score_only),
        "failure_kind": _FAILURES.get(graded["reason"], failure)
        if has_result and graded["grade"] != 1
        else None,
    }


def _attrition_cause(sample: Fields, is_score_only: bool) -> str | None:
    graded, error = sample["graded"], sample["run"]["error"]
    if sample["is_invalidated"]:
        return "invalidated"
    if graded["reason"] == "excluded":
        return "excluded"
    if graded["score" if is_score_only else "grade"] is not None:
        return None
    if graded["value"] is not None:
        return "unreadable_grade"
    if error is None:
        return "unscored"
    return "cancelled" if error.startswith("Cancelled") else "error"
