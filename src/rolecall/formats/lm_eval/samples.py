"""What is kept of a line of samples: one document's scores under one filter."""

import hashlib
import json
from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from rolecall.formats.lm_eval.results import split_name
from rolecall.formats.shared.chat import chat_message
from rolecall.formats.shared.outlines import read_outlines
from rolecall.formats.shared.shapes import as_list, as_object, as_objects, dig, unpacked
from rolecall.intake.records import Fields, Item
from rolecall.intake.streams import Stream

_NO_METRICS = frozenset(
    ("doc_id", "doc", "target", "arguments", "resps", "filtered_resps", "filter", "metrics")
)
# What the harness's filters give when they find no answer in a reply.
_NO_ANSWER = ("", "[invalid]")
_ANSWER_CHARS = 200


def read_samples(stream: Stream) -> Iterator[Item]:
    return read_outlines(partial(_outline, set()), stream)


def _outline(seen: set[str], line: Fields, path: PurePosixPath) -> Iterator[Fields]:
    if not {"doc_id", "doc", "filtered_resps"} <= line.keys():
        return
    # Before version 0.4.7, a line does not list its metrics.
    metrics = as_list(line.get("metrics")) or [
        key for key in line if key not in _NO_METRICS and not key.endswith("_hash")
    ]
    answers = [it for it in as_list(line["filtered_resps"]) if isinstance(it, str | None)]
    is_first = str(line["doc_id"]) not in seen
    seen.add(str(line["doc_id"]))
    yield split_name(path) | {
        "outline_of": "sample",
        "doc_id": line["doc_id"],
        "doc_hash": line.get("doc_hash") or _hash(line["doc"]),
        "filter_name": line.get("filter"),
        "scores": [score for name in metrics for score in _score(name, line.get(str(name)))],
        # Without a filter that extracts one, it is the whole reply again.
        "answer": next((it for it in answers[:1] if it and len(it) <= _ANSWER_CHARS), None),
        "has_no_answer": bool(answers) and all((it or "").strip() in _NO_ANSWER for it in answers),
        # Every filter's line repeats the conversation.
        "messages": _conversation(line) if is_first else None,
    }


def _hash(document: Any) -> str:
    """As the harness computes it, for versions that do not."""
    text = json.dumps(document, indent=2, default=str, ensure_ascii=False)
    return hashlib.sha256(text.encode()).hexdigest()


def _score(metric: Any, value: Any) -> Iterator[Fields]:
    """Pairs, as for F1 and BLEU, mean something only over the corpus, and are no score."""
    if isinstance(value, list):
        if value and all(isinstance(it, bool) for it in value):
            yield {"metric": metric, "parts": value}
    elif metric not in ("bypass", "perplexity") and not isinstance(value, dict):
        yield {"metric": metric, "value": value}


def _conversation(line: Fields) -> list[Fields] | None:
    """None for a task that only asks how likely each choice is."""
    arguments = line.get("arguments")
    requests = [
        [dig(arguments, f"gen_args_{number}", name) for name in ("arg_0", "arg_1")]
        for number in range(len(as_object(arguments)))
    ]
    messages: list[Fields] = []
    for request, replies in zip(
        requests or as_list(arguments), as_list(line.get("resps")), strict=False
    ):
        prompt, generation, *_ = *as_list(request), None, None
        if isinstance(generation, dict):
            messages += _prompt(prompt)
            messages += [
                chat_message({"role": "assistant", "content": it}) for it in as_list(replies)
            ]
    return messages or None


def _prompt(prompt: Any) -> list[Fields]:
    """For a chat API it is a list that holds the messages as JSON text."""
    text = prompt[0] if isinstance(prompt, list) and len(prompt) == 1 else prompt
    turns = [turn for turn in as_objects(unpacked(text)) if "role" in turn]
    return [chat_message(turn) for turn in turns or [{"role": "user", "content": text}]]
