"""Writes episodes as a run folder, or as an explorer file."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.simulate.routing.episode import Episode, Fields
from tools.simulate.routing.routers import MAX_CALLS


@dataclass(frozen=True)
class Run:
    run_id: str
    domain: str
    router: str
    episodes: Sequence[Episode]
    executor: str = "sim-executor"
    max_calls: int = MAX_CALLS

    def identity(self, episode: Episode) -> Fields:
        """How the release's files name an episode."""
        return {
            "packet_id": episode.packet_id,
            "domain": self.domain,
            "run_id": self.run_id,
            "router_model": self.router,
            "executor_model": self.executor,
            "max_calls": self.max_calls,
        }


def write_run(runs_folder: Path, run: Run) -> Path:
    folder = runs_folder / run.run_id
    config = {
        "domain": run.domain,
        "max_calls": run.max_calls,
        "selected_packets": [episode.packet_id for episode in run.episodes],
        "router": {"type": "decision_model", "model": run.router},
        "executor": {"model": run.executor},
    }
    audited = []
    for episode in run.episodes:
        place = folder / "episodes" / episode.packet_id
        _write(place / "decisions.jsonl", episode.decisions(run.max_calls))
        _write(place / "trajectory.jsonl", episode.events())
        _write(place / "decision_states.jsonl", episode.states(run.max_calls))
        if episode.ending:
            result = episode.result() | {"domain": run.domain}
            _write(place / "result.json", [result])
            audited.append(result | {"end_task_audit": {"passed": episode.trusted}})
    _write(folder / "resolved_config.json", [config])
    _write(folder / "freeze_verification.json", [{"unchanged": True, "tracked_files": 1}])
    _write(folder / "evaluation_report.json", [{"run_id": run.run_id, "episodes": audited}])
    return folder


def write_explorer(path: Path, runs: Iterable[Run], version: str) -> None:
    packets = [_packet(run, episode) for run in runs for episode in run.episodes]
    _write(path, [{"metadata": {"version": version}, "packets": packets}])


def _packet(run: Run, episode: Episode) -> Fields:
    result = episode.result()
    events = {event.get("decision_id"): event for event in episode.events()}
    steps = []
    for decision in episode.decisions(run.max_calls):
        event = events.get(decision["decision_id"], {})
        steps.append(
            {
                "decision_id": decision["decision_id"],
                "role": decision["agent_id"],
                "budget_before": decision["budget_before"],
                "dispatch_status": decision["dispatch_status"],
                "event_status": event.get("status", "not_executed"),
                "semantic_delta": event.get("semantic_delta", "not_executed"),
                "state_before": event.get("state_before_hash"),
                "state_after": event.get("state_after_hash"),
            }
        )
    return run.identity(episode) | {
        "trajectory_passed": result["passed"],
        "independent_end_task_passed": bool(episode.trusted),
        "terminal_reason": episode.ending,
        "router_stop_selected": result["router_stop_selected"],
        "primary_routing_decisions": result["primary_routing_decisions"],
        "raw_routing_decisions": result["router_decision_count"],
        "suppressed_by_budget": result["suppressed_by_budget"],
        "steps": steps,
    }


def _write(path: Path, records: Iterable[Fields]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (json.dumps(record, separators=(",", ":")) + "\n" for record in records)
    path.write_bytes("".join(lines).encode())
