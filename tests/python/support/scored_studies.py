"""Invented studies with scores, written as one mapped folder in which each is a benchmark."""

import json

import numpy as np
import pytest
from scipy import stats

RATING = {"rating": {"field": "rating", "range": [0, 10]}}
KINDS = {
    "scored": {"arm": "arm", "scores": RATING},
    "graded": {"arm": "arm", "outcome": "ok"},
    "marked": {"arm": "arm", "outcome": {"field": "rating", "at_least": 5}},
    "crossed": {"factors": {"team": "team", "aid": "aid"}, "scores": RATING},
}
IDENTITY = {"benchmark": "study", "actor": "model", "problem": "id", "repeat": "repeat"}
# What a field adds to the mapping of a file that has it.
OPTIONAL = {
    "passage": {"cluster": "passage"},
    "topic": {"slices": {"topic": "topic"}},
    "tokens": {"output_tokens": "tokens"},
    "dollars": {"cost_usd": "dollars"},
    "loss": {"scores": RATING | {"loss": {"field": "loss", "lower_is_better": True}}},
}


def runs(study, arm, model="m", **columns):
    """A run for each place in the lists of `columns`; any other value is that of every run."""
    lists = {name: values for name, values in columns.items() if not isinstance(values, str | int)}
    for at, values in enumerate(zip(*lists.values(), strict=True)):
        known = {"study": study, "arm": arm, "model": model, "id": at, "repeat": 0}
        yield known | columns | dict(zip(lists, values, strict=True))


def write(folder, settings=None, **kinds):
    """`kinds` maps a key of KINDS to its groups of runs."""
    entries = []
    for name, groups in kinds.items():
        records = [run for group in groups for run in group]
        lines = (json.dumps(run, default=lambda number: number.item()) + "\n" for run in records)
        (folder / f"{name}.jsonl").write_text("".join(lines))
        entries.append({"files": f"{name}.jsonl"} | IDENTITY | KINDS[name])
        for field in sorted(OPTIONAL.keys() & set().union(*records)):
            entries[-1] |= OPTIONAL[field]
    (folder / "rolecall.yml").write_text(json.dumps({"logs": entries, "settings": settings or {}}))
    return folder


def t_test(differences):
    result = stats.ttest_1samp(differences, 0)
    expected = (np.mean(differences), *result.confidence_interval(), result.pvalue)
    return pytest.approx(expected, rel=1e-9, abs=0)
