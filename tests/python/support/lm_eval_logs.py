"""Invented output of lm-evaluation-harness."""

from statistics import fmean

from support.files import write_json, write_jsonl
from support.harbor_jobs import HOST, KEY


def line(doc_id, filter_name="none", answer="4", prompt=None, **metrics):
    return {
        "doc_id": doc_id,
        "doc": {"question": f"Question {doc_id}?"},
        "target": "4",
        "arguments": {"gen_args_0": {"arg_0": prompt or f"Q{doc_id}", "arg_1": {"until": ["\n"]}}},
        "resps": [["It is 4."]],
        "filtered_resps": [answer],
        "filter": filter_name,
        "metrics": list(metrics),
        "doc_hash": f"hash {doc_id}",
    } | metrics


def write_eval(folder, tasks, *, model="wren", minute=0, shots=0, seed=0, group=None, edit=None):
    """`tasks` has each task's lines. `edit` changes a line once its results are worked out."""
    stamp = f"2026-03-01T10-{minute:02}-00.000001"
    results, configs = {}, {}
    for task, lines in tasks.items():
        values = {}
        for one in lines:
            for metric in one["metrics"]:
                values.setdefault(f"{metric},{one['filter']}", []).append(one[metric])
        results[task] = {"alias": task} | {
            name: 0.5 if isinstance(logged[0], list) else fmean(logged)
            for name, logged in values.items()
        }
        filters = dict.fromkeys(one["filter"] for one in lines)
        configs[task] = {
            "filter_list": [{"name": name} for name in filters],
            "generation_kwargs": {"temperature": 0.0, "max_gen_toks": 256},
            "metadata": {"api_key": KEY},
        }
        write_jsonl(folder / f"samples_{task}_{stamp}.jsonl", map(edit or dict, lines))
    sizes = {task: {"effective": len({one["doc_id"] for one in tasks[task]})} for task in tasks}
    if group:
        first = next(name for name in results[next(iter(tasks))] if "," in name)
        results[group] = {first: fmean(results[task][first] for task in tasks)}
    document = {
        "results": results,
        "group_subtasks": {group: ["part"], "part": list(tasks)} if group else {},
        "configs": configs,
        "n-shot": dict.fromkeys(tasks, shots),
        "n-samples": sizes,
        "config": {
            "model": "local-completions",
            "model_args": f"model={model},base_url=http://{HOST}:80{minute}/v1,token={KEY}",
            "random_seed": seed,
        },
        "model_name": model,
    }
    return write_json(folder / f"results_{stamp}.json", document)
