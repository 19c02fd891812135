"""Logs, put together into evals. An eval may have retries, shards and copies."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from rolecall.common.groups import keyed
from rolecall.formats.inspect.header import setting_row
from rolecall.formats.inspect.scores import Grading, Scale, offers_in
from rolecall.formats.shared.translation import Launch, Note
from rolecall.intake.records import Fields

if TYPE_CHECKING:
    from rolecall.formats.inspect.options import InspectOptions


class Log:
    grading: Grading
    unmatched: str

    def __init__(self, samples: list[Fields], options: "InspectOptions | None") -> None:
        self.samples, self.file = samples, samples[-1]["source_file"]
        self.header = header = samples[-1]["header"]
        self.shard, self.offers = header["shard"], offers_in(samples)
        names, self.unmatched = options.names(header) if options else (Fields(), "")
        top, slash, _ = header["path"].partition("/")
        self.collection = names.get("collection") or (top if slash else "default")
        self.benchmark = names.get("benchmark") or header["task"] or "unknown"
        self.launch = Launch(
            path=header["path"],
            benchmark=self.benchmark,
            model=header["model"],
            actor=header["model"],
            named=names,
        )
        self.eval_key = ""
        self.has_replies = any(one["served"] for one in samples)
        self.has_died = all(one["has_error"] for one in samples)
        self.n_planned = header["n_listed"] and header["n_listed"] - header["n_stopped_early"]
        self.n_samples = len({(one["problem"], one["epoch"]) for one in samples if one["problem"]})

    @property
    def eval_in_cell(self) -> tuple[str | None, ...]:
        named = self.launch.named or {}
        return self.collection, self.benchmark, named.get("actor"), named.get("arm"), self.eval_key

    @property
    def stated_setup(self) -> tuple[str | None, ...]:
        """With its samples, since a router may send those of another shard to another model."""
        header = self.header
        return self.benchmark, header["model"], header["selection"], str(self.launch.settings)

    def count(self, fate: str | None) -> int:
        return sum(sample["fate"] == fate for sample in self.samples)


def settle(logs: list[Log], options: "InspectOptions | None") -> None:
    """Gives each log its eval, grading, set-up and plan, and each sample its `fate`."""
    _join_shards(logs)
    for alike in keyed(logs, lambda log: log.benchmark).values():
        _choose_scores(alike, options)
    for own in keyed(logs, lambda log: (log.collection, log.benchmark, log.eval_key)).values():
        # The retries, shards and copies of an eval are one set-up, that of its latest log.
        latest = max(own, key=lambda log: log.header["created"]).header
        settings = [
            setting
            for setting in latest["settings"]
            if not (setting["kind"] == "folder" and options and options.reads_folders)
        ]
        for log in own:
            stated = {key: log.header[key] for key in ("task", "selection", "harness_version")}
            chosen, listed = log.grading.chosen, log.header["scorer_options"]
            log.launch.settings = settings
            log.launch.eval_setup = stated | {
                "scorer": log.grading.name,
                "scorer_options": next(iter(listed[chosen.number :]), None) if chosen else None,
            }
    for own in keyed(logs, lambda log: log.stated_setup).values():
        _tell_apart_by_agents(own)
    for own in keyed(logs, lambda log: log.eval_in_cell).values():
        _keep_one_copy(own)
        _plan(own)
    for own in keyed(logs, lambda log: (*log.eval_in_cell[:-1], log.header["model"])).values():
        _set_aside_false_starts(own)


def _tell_apart_by_agents(logs: list[Log]) -> None:
    """No header says which model a sub-agent was given, so its calls must."""
    models: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for log in logs:
        for agent, model in chain.from_iterable(one["agent_models"] for one in log.samples):
            models[agent][log.eval_key].add(model)
    for agent, by_eval in sorted(models.items()):
        for log in () if set.intersection(*by_eval.values()) else logs:
            if own := by_eval.get(log.eval_key):
                setting = setting_row("parameter", f"{agent}.model", "+".join(sorted(own)))
                log.launch.settings = [*(log.launch.settings or ()), setting]


def _join_shards(logs: list[Log]) -> None:
    """A shard is a part of the eval that it was merged into, or will be."""
    merged = {log.file: log.header for log in logs if log.header["merged_logs"]}
    by_name = {name: header for header in merged.values() for name in header["merged_logs"]}
    for log in logs:
        header, task_id = log.header, log.header["task_id"]
        if whole := by_name.get(log.file.rpartition("/")[2]) or merged.get(header["path"]):
            log.shard = log.shard or (task_id if whole is not header else None)
            task_id = whole["task_id"]
        elif log.shard:
            task_id = header["path"]
        # Inspect gives a retry a new eval id and keeps the task id, which a repeat changes.
        parts = (task_id or log.file, header["task"], header["model"])
        log.eval_key = " ".join(filter(None, parts))


def _choose_scores(logs: list[Log], options: "InspectOptions | None") -> None:
    offers = keyed((offer for log in logs for offer in log.offers), lambda offer: offer.name)
    scales = {name: Scale(alike) for name, alike in offers.items()}
    for log in logs:
        log.grading = Grading(log.offers, scales, log.header["headline"], options)
    scored = [log for log in logs if log.grading.chosen]
    if not (options and options.scorer) and (name := _common_choice(scored)):
        usual = offers[name][0]
        headline = {"scorer": usual.scorer, "score": usual.key or usual.scorer}
        for log in scored:
            log.grading = Grading(log.offers, scales, headline, options)
    # An eval in which every sample died is of the same kind as the others.
    kinds = {log.grading.is_score_only for log in logs if log.grading.chosen}
    for log in logs:
        log.grading.is_score_only |= kinds == {True}


def _common_choice(logs: list[Log]) -> str | None:
    """Where they chose different scores, the commonest that all offer, or else the earliest.

    So logs that list the same scorers in another order are still graded alike.
    """
    by_time = sorted(logs, key=lambda log: log.header["created"])
    choices = Counter(log.grading.name for log in by_time)
    offered = [{offer.name for offer in log.offers} for log in logs]
    shared = (name for name, _ in choices.most_common() if all(name in own for own in offered))
    return next(shared, None) if len(choices) > 1 else None


def _keep_one_copy(logs: list[Log]) -> None:
    """A retry logs a sample again, in a new log or further on in the same one. Of two copies, the
    log that was scored or edited last counts."""
    is_left_unscored = any(log.n_samples and not (log.offers or log.has_died) for log in logs)
    for log in logs:
        for sample in log.samples:
            sample |= {"graded": log.grading.grade(sample), "fate": None}
        # If every sample died, the eval was not left unscored: its runs are attrition.
        is_scored = bool(log.grading.chosen) or (log.has_died and not is_left_unscored)
        # A shard may have been run again since its merge, so there the sample's own time decides.
        created = 0 if log.shard or log.header["merged_logs"] else log.header["created"]
        scored = max(one["scored"] for one in log.samples)
        n_edits = sum(one["graded"]["n_edits"] + one["is_invalidated"] for one in log.samples)
        for sample in log.samples:
            sample["rank"] = (
                *(is_scored, created, sample["started"], not log.shard, scored, n_edits),
                *(sample["graded"]["value"] is not None, "scored." in log.file),
            )
            if sample["problem"] is None:
                sample["fate"] = "no_samples" if sample["is_header_only"] else "no_problem_id"
    samples = (one for log in logs for one in reversed(log.samples) if not one["fate"])
    for copies in keyed(samples, lambda one: (one["problem"], one["epoch"])).values():
        kept = max(copies, key=lambda one: one["rank"])
        for sample in copies:
            # `inspect score` leaves the unscored log beside its scored copy.
            if not kept["rank"][0]:
                sample["fate"] = "never_scored"
            elif sample is not kept:
                sample |= {"fate": "duplicate", "kept": kept}


def _plan(logs: list[Log]) -> None:
    scored = [log for log in logs if not log.count("never_scored")]
    started = [log for log in scored if log.shard or not log.count("no_samples")]
    sizes = {}
    for shard, own in keyed(started or scored, lambda log: log.shard).items():
        if known := [log.header["n_listed"] for log in own if log.header["n_listed"] is not None]:
            # A log that died before its results does not know which runs were to be skipped.
            sizes[shard] = max(known) - max(log.header["n_stopped_early"] for log in own)
    size = max(sizes.pop(None, 0), sum(sizes.values())) if sizes else None
    for log in started or scored:
        plan = {"file": (started or scored)[-1].file, "key": log.eval_key, "n": size}
        log.launch.plans = [plan | {"is_false_start": not started}]


def _set_aside_false_starts(logs: list[Log]) -> None:
    """An eval that failed before any reply, as for a wrong key, and then was run again whole."""
    finished = [log for log in logs if log.header["status"] == "success" and log.grading.chosen]
    for own in keyed(logs, lambda log: log.eval_key).values():
        last = max(own, key=lambda log: log.header["created"])
        is_idle = all(log.has_died and not log.offers and not log.has_replies for log in own)
        if not is_idle or last.header["status"] == "success":
            continue
        if any(_runs_again(log, last) for log in finished):
            for log in own:
                log.launch.plans = []
                for sample in log.samples:
                    sample["fate"] = sample["fate"] or "retried"


def _runs_again(log: Log, earlier: Log) -> bool:
    return (
        log.header["created"] > earlier.header["created"]
        and log.launch.settings == earlier.launch.settings
        and log.n_samples >= (earlier.n_planned or 0)
        and {one["problem"] for one in earlier.samples} <= {one["problem"] for one in log.samples}
    )


def headlines(log: Log) -> Iterator[Fields]:
    grading, claim = log.grading, log.grading.claim(log.header["results"])
    reducer = claim.get("reducer") or "mean"
    is_binary = not grading.name or grading.scales[grading.name].is_binary
    causes = [] if reducer == "mean" else [f"Its epochs are reduced by {reducer}."]
    if n_invalidated := sum(sample["is_invalidated"] for sample in log.samples):
        causes.append(f"Samples that were invalidated after it was written: {n_invalidated}.")
    yield {
        "source_file": log.file,
        "run_file": log.file,
        "check_name": "inspect_header_accuracy",
        # Inspect averages the score itself, whatever the pass rule makes of it.
        "score_name": None if is_binary else grading.name,
        # The header of a log that was partly replaced describes runs that no longer count.
        "value": claim.get("accuracy") if log.count(None) == log.n_samples else None,
        "denominator": log.n_planned,
        "note": " ".join(causes) or None,
    }


def notes(logs: list[Log]) -> Iterator[Note]:
    whole = (log for log in logs if log.header["status"] == "success" and log.n_samples)
    made_good = {(log.collection, log.eval_key, log.shard) for log in whole}
    for log in logs:
        is_made_good = (log.collection, log.eval_key, log.shard) in made_good
        for check, account, advice in _faults(log, is_made_good):
            summary = f"{log.file} {account}."
            yield Note(check_name=check, about=log.launch, summary=summary, advice=advice)


def _faults(log: Log, is_made_good: bool) -> Iterator[tuple[str, str, str]]:
    header, grading, n_samples, planned = log.header, log.grading, log.n_samples, log.n_planned
    status, n_skipped = header["status"] or "unknown", header["n_stopped_early"]
    progress = f"has the status {status}, with {n_samples or 'none'} of {planned or 'its'} samples"
    names = ", ".join(offer.name for offer in log.offers)
    if log.count("no_samples") and not is_made_good:
        claimed = grading.claim(header["results"]).get("accuracy")
        if claimed is None and status != "success":
            account, advice = f"{progress} logged", "Run `inspect eval-retry`, or remove it."
        else:
            account = "holds no samples"
            if claimed is not None:
                account += f", though its header claims an accuracy of {round(claimed, 3)}"
            advice = (
                "Nothing can be counted from a header. Use the full log, or run the eval with "
                "log_samples."
            )
        yield "inspect_no_samples", account, advice
    if n_unscored := log.count("never_scored"):
        yield (
            "inspect_never_scored",
            f"has {n_unscored} samples, and {f'scores only by {names}' if names else 'no scores'}",
            "They are set aside, not counted as wrong. Run `inspect score`, or add to "
            "`inspect.scorer`.",
        )
    if regraded := [one["kept"]["source_file"] for one in log.samples if _is_regraded_copy(one)]:
        yield (
            "inspect_rescored",
            f"and {min(regraded)} hold the same runs with different grades on {len(regraded)} of "
            f"{n_samples}, and those of the second count",
            "The copy that was scored or edited last is kept, where the logs say. Remove the "
            "other one.",
        )
    if log.unmatched:
        yield (
            "inspect_unmatched_label",
            f"gives no {log.unmatched} by the rule in rolecall.yml",
            "The default was used, which may pool different arms. Check the `inspect` section.",
        )
    if not log.count(None):
        return
    if status != "success":
        risk = "Samples that finish first may be the easy ones."
        if planned and n_samples >= planned:
            risk = "Some may have been stopped before their end."
        yield "inspect_unfinished", f"{progress} logged", f"{risk} Run `inspect eval-retry`."
    if n_skipped:
        yield (
            "inspect_early_stopping",
            f"skipped {n_skipped} runs on purpose, by early stopping",
            "They are not missing, but a rate over runs now favours the problems that went on. "
            "Quote the mean over problems, which is pass@1.",
        )
    if len(log.offers) > 1 and not (grading.wanted or grading.is_score_only):
        yield (
            "inspect_scorer",
            f"is graded by {grading.name}, out of {names}",
            "Every rate rests on that choice. Make it yourself with `inspect.scorer` in "
            "rolecall.yml.",
        )


def _is_regraded_copy(sample: Fields) -> bool:
    """Of the same run as the one that was kept, and not a retry of it, with another grade."""
    if not (kept := sample.get("kept")) or kept["started"] != sample["started"]:
        return False
    pairs = ((sample["graded"][key], kept["graded"][key]) for key in ("score", "grade"))
    return any(None not in pair and pair[0] != pair[1] for pair in pairs)
