"""Simulated debates, in each of the layouts that DebateLedger publishes."""

import json
from collections.abc import Iterable
from pathlib import Path

from tools.simulate.debate import probes, traces
from tools.simulate.debate.panel import MODELS, Row, debate, questions

N_DEBATES = 60
N_DEBATES_WITH_TEXT = 30
N_PROBED = 8


def write_sample(folder: Path, seed: int) -> int:
    """Write the sample's debate files, and say how many debates they hold."""
    wren, heron, *others = MODELS
    pool = questions("mmlu_pro", N_DEBATES, seed)
    files: dict[str, Iterable[Row]] = {}

    for model in (wren, *others):
        debates = [debate(model, question, seed) for question in pool]
        files[f"debate_traces_vllm_{model.name}"] = map(traces.early_trace, debates)
    debates = [debate(heron, question, seed, 4) for question in pool[:N_DEBATES_WITH_TEXT]]
    files[f"debate_traces_vllm_{heron.name}"] = map(traces.later_trace, debates)
    # As in the release, the feature file repeats debates that a trace holds too.
    files["per_debate_r1_features"] = [
        traces.feature_row(debate(wren, question, seed)) for question in pool[:10]
    ]

    for model in MODELS:
        files[f"sa_causal_vllm_{model.name}"] = [
            probes.probe_row(model, question, agent, seed)
            for question in pool[:N_PROBED]
            for agent in range(2)
        ]
    for day in ("day1", "day2"):
        files[f"r5_sim_alpha_panel_{day}"] = [
            probes.drift_row(heron, question, day, repeat, seed)
            for question in pool[:6]
            for repeat in range(2)
        ]
    harder = questions("gpqa", 20, seed)
    files[f"cross_benchmark_{wren.name}_gpqa"] = [
        probes.cross_benchmark_row(debate(wren, question, seed), seed) for question in harder
    ]

    folder.mkdir(parents=True, exist_ok=True)
    for stem, rows in files.items():
        lines = (json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
        (folder / f"{stem}.jsonl").write_text("".join(lines), encoding="utf-8", newline="\n")
    return (len(MODELS) - 1) * N_DEBATES + N_DEBATES_WITH_TEXT + len(harder)
