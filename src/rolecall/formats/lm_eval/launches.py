"""Joins each samples file to the task of a results file that it belongs to."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import PurePosixPath
from statistics import fmean

from rolecall.common.groups import grouped, keyed
from rolecall.formats.lm_eval.results import split_name
from rolecall.formats.shared.outlines import path_of
from rolecall.formats.shared.shapes import whole_sum
from rolecall.formats.shared.translation import Launch, Note, Run, name_some, set_aside
from rolecall.intake.assembly import Outlines
from rolecall.intake.records import Fields

# A model on a disk goes by its folder's name.
_LOCAL_PATH = re.compile(r"(?:[A-Za-z]:|[.~]*)[/\\](?:.*[/\\])?([^/\\]+)[/\\]?")


def assemble(outlines: Outlines) -> Iterator[Launch | Run | Note]:
    results = sorted(outlines.in_order("lm_eval_results"), key=itemgetter("is_copy"))
    originals: dict[tuple[str, ...], Fields] = {}
    for task in results:
        top = task["folder"].partition("/")[0]
        key = (top, task["stamp"] or task["source_file"], task["model"], task["task"])
        if originals.setdefault(key, task) is not task:
            yield set_aside(task, "duplicate")
    tasks = list(originals.values())
    samples = sorted(name for name, kind in outlines.kinds.items() if kind == "lm_eval")
    task_of = _match([*samples, *sorted(outlines.mapped)], tasks)
    # Of a task's copies the longest counts, since its figure is of all of its documents.
    has_copies = len({id(task) for task in task_of.values()}) < len(task_of)
    sizes = Counter(line["source_file"] for line in outlines.read("lm_eval")) if has_copies else {}
    for name in sorted(samples, key=lambda name: (-sizes.get(name, 0), _named(name)["is_copy"])):
        if name not in task_of:
            task_of[name] = _unknown_task(name)
            tasks.append(task_of[name])
        task_of[name].setdefault("samples", []).append(name)
    # The user's mapping reads these tasks.
    mapped = {id(task) for name, task in task_of.items() if name in outlines.mapped}
    launches = _launches([task for task in tasks if "samples" in task or id(task) not in mapped])
    for name, lines in groupby(outlines.read("lm_eval"), itemgetter("source_file")):
        yield from _runs(task_of[name], lines, name != task_of[name]["samples"][0])
    for launch, own in launches.items():
        launch.headlines = list(_headlines(own))
        yield launch
        yield from _notes(launch, own)


def _named(name: str) -> Fields:
    return split_name(path_of(name))


def _match(names: list[str], tasks: list[Fields]) -> dict[str, Fields]:
    """Before version 0.4.3 there is no stamp, and the name starts with the model's arguments."""
    by_launch, matched = keyed(tasks, lambda task: task["stamp"] or task["folder"]), {}
    for name in names:
        file = _named(name)
        fitting = [
            (task["folder"] != file["folder"], -len(task["task"]), number, task)
            for number, task in enumerate(by_launch.get(file["stamp"] or file["folder"], ()))
            if file["stem"] == f"samples_{task['task']}"
            or (not file["stamp"] and file["stem"].endswith(f"_{task['task']}"))
        ]
        if fitting:
            matched[name] = min(fitting)[-1]
    return matched


def _unknown_task(samples: str) -> Fields:
    """The harness names a folder after the model."""
    file = _named(samples)
    model = PurePosixPath(file["folder"]).name.replace("__", "/")
    return file | {"task": file["stem"].removeprefix("samples_"), "model": model, "scores": []}


def _launches(tasks: list[Fields]) -> dict[Launch, list[Fields]]:
    groups = keyed((task for task in tasks if task.get("task_group")), "task_group")
    members = {group: {task["task"] for task in own} for group, own in groups.items()}
    widest_first = sorted(members, key=lambda group: (-len(members[group]), group))
    whole = defaultdict(set)
    for task in tasks:
        task["place"] = task.get("source_file", task["folder"])
        # A task or a group that one launch ran alone and another within a group is in that one.
        ran = members.get(task.get("task_group"), {task["task"]})
        task["benchmark"] = next((g for g in widest_first if ran <= members[g]), task["task"])
        whole[task["benchmark"]].add(task["task"])
    n_in_group = Counter((task["place"], task.get("task_group")) for task in tasks)
    launches = {}
    for own in _joined(grouped(tasks, itemgetter("place", "stamp", "benchmark"))):
        benchmark = own[0]["benchmark"]
        model = own[0]["model"] or "unknown"
        local = _LOCAL_PATH.fullmatch(model)
        launch = Launch(
            path=own[0].get("source_file") or own[0]["samples"][0],
            run_id=own[0]["stamp"] or own[0]["place"],
            benchmark=benchmark,
            model=model,
            actor=None if local else model,
            short_name=local and local[1],
            settings=_settings(own, has_every_task=len(own) == len(whole[benchmark])),
            seed=own[0].get("seeds", ""),
            plans=[
                {"file": one["place"], "key": "{place} {task}".format_map(one)}
                | {"n": one.get("n_planned")}
                for one in own
            ],
            is_reported_empty=not any("samples" in task for task in own),
        )
        launches[launch] = own
        for task in own:
            task["launch"] = launch
            n_siblings = n_in_group[task["place"], task.get("task_group")]
            task["is_in_whole_group"] = n_siblings == len(own)  # Else its figure is of other tasks.
    return launches


def _joined(launches: Iterable[list[Fields]]) -> Iterator[list[Fields]]:
    """A group that was run in parts is one launch, if they lie together and no task recurs."""

    def likeness(own: list[Fields]) -> tuple[object, ...]:
        plain = [one for one in _settings(own) or () if not one["value"].startswith("#")]
        return *map(own[0].get, ("folder", "benchmark", "model", "seeds", "of_launch")), str(plain)

    for parts in grouped(launches, likeness):
        tasks = [task for own in parts for task in own]
        yield from [tasks] if len({task["task"] for task in tasks}) == len(tasks) else parts


def _settings(tasks: list[Fields], *, has_every_task: bool = True) -> list[Fields] | None:
    """The tasks of a group may each have a value of their own, which one hash then stands for."""
    logged = (setting for task in tasks for setting in task.get("settings", ()))
    merged = []
    for alike in keyed(logged, "name").values():
        merged.append(setting := dict(alike[-1]))
        if len(values := {one["value"] for one in alike}) > 1:
            spelled = ",".join(sorted(values)).encode()
            setting["value"] = "#" + hashlib.md5(spelled, usedforsecurity=False).hexdigest()[:8]
        if not has_every_task and setting["value"].startswith("#"):
            setting["kind"] = "own"  # It differs from another launch's because the tasks do.
    return merged or None


def _runs(task: Fields, lines: Iterable[Fields], is_copy: bool) -> Iterator[Run]:
    launch, filters = task["launch"], task.get("filters") or []
    # A document's number starts again in each task.
    domain = task["task"] if task["task"] != launch.benchmark else None
    is_lower = {score["name"]: score["higher_is_better"] is False for score in task["scores"]}
    documents, places = defaultdict(list), dict[str, int]()
    for line in lines:
        documents[line["doc_id"]].append(line)
        nth = len(documents[line["doc_id"]])
        # Before version 0.4.7 a line does not name its filter, but they come in their order.
        unnamed = "none" if nth == 1 or "source_file" in task else f"filter {nth}"
        line["filter"] = line["filter"] or [*filters[nth - 1 : nth], *filters, unnamed][0]
        places.setdefault(line["filter"], len(places))
    has_scores = any(line["scores"] for own in documents.values() for line in own)
    for document, own in documents.items():
        scores, seen = [], set()
        for line in own:
            if line["filter"] in seen:
                line["set_aside_reason"] = "duplicate"
                continue
            seen.add(line["filter"])
            for place, score in enumerate(line["scores"], 1000 * places[line["filter"]]):
                name = f"{score['name']},{line['filter']}"
                answer = line["answer"] or (line["choice"] if score["name"] == "acc" else None)
                score.update(name=name, place=place, kind="metric", answer=answer)
                score.update(
                    has_no_answer=line["has_no_answer"], lower_is_better=is_lower.get(name)
                )
                scores.append(score)
                if score["value"] is not None and "range" not in score:
                    task.setdefault("means", set()).add(name)
        yield Run(
            launch=launch,
            parts=own,
            transcripts=own[:1],
            excerpt=f"{task['task']}, document {document}",
            problem=document and (f"{domain}/{document}" if domain else document),
            is_copy=is_copy,
            domain=domain,
            question=own[0]["doc_hash"],
            run_id=task["stamp"] or task["place"],
            gold=own[0]["gold"],
            answer=own[0]["answer"],
            scores=scores,
            # A launch with no score, as with --predict_only, has not got every answer wrong.
            is_score_only=None if has_scores else True,
            settled={"replies_are_samples": True},
        )


def _headlines(tasks: list[Fields]) -> Iterator[Fields]:
    """Only a mean over documents can be had again from the lines."""
    of_group = defaultdict(list)
    for task in tasks:
        for score in task["scores"]:
            is_logged = score["name"] in task.get("means", ())
            if score["group_headline"] is not None and task["is_in_whole_group"]:
                of_group[score["name"]].append(
                    score | {"n": task["n_planned"], "is_logged": is_logged}
                )
            if is_logged and score["aggregation"] in ("mean", "nanmean"):
                yield {
                    "source_file": task["source_file"],
                    "run_file": task["samples"][0],
                    "score_name": score["name"],
                    "value": score["headline"],
                    "denominator": task["n_planned"],
                }
    for name, scores in of_group.items():
        are_means = all(score["aggregation"] == "mean" for score in scores)
        if are_means and any(score["is_logged"] for score in scores):
            value, sizes = scores[0]["group_headline"], [score["n"] for score in scores]
            is_unweighted = abs(fmean(score["headline"] or 0 for score in scores) - value) < 1e-6
            note = "It weighs the tasks of the group equally, whatever their size."
            yield {
                "source_file": tasks[0]["source_file"],
                "score_name": name,
                "value": value,
                "denominator": whole_sum(sizes),
                "note": note if is_unweighted and len(set(sizes)) > 1 else None,
            }


def _notes(launch: Launch, tasks: list[Fields]) -> Iterator[Note]:
    if bare := [task["task"] for task in tasks if "samples" not in task]:
        yield Note(
            check_name="lm_eval_no_samples",
            about=launch,
            summary=f"{len(bare)} of {len(tasks)} tasks have results and no samples "
            f"({name_some(bare)}), and nothing can be counted from an average.",
            advice="Copy the samples files, or run with --log_samples.",
        )
    if lone := [task["samples"][0] for task in tasks if "source_file" not in task]:
        yield Note(
            check_name="lm_eval_no_results",
            about=launch,
            status="not_checkable",
            summary=f"No results file has the stamp of {name_some(lone)}, so the model, its "
            "settings and the number of documents are not known.",
            advice="Put it beside the samples.",
        )
