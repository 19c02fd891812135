"""An episode, and the records that the benchmark's loop would write for it."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from typing import Any

Fields = dict[str, Any]

STOP = "STOP"
REJECTED = "ACTION_REJECTED"
UNCHANGING = (REJECTED, "no_progress", "rejected", "timeout")


@dataclass(frozen=True)
class Step:
    role: str
    status: str | None = None  # None for a choice that is not carried out.

    @property
    def dispatch_status(self) -> str:
        if self.status is None:
            return "stop_handled" if self.role == STOP else "suppressed_by_budget"
        return "precondition_rejected" if self.status == REJECTED else "dispatched"


@dataclass(frozen=True)
class Episode:
    packet_id: str
    steps: tuple[Step, ...]
    ending: str | None  # None if the episode never finished.
    trusted: bool | None  # None if its audit was unavailable.
    is_ready: bool = False  # Whether the terminal contract holds at the end.

    def decision_id(self, index: int) -> str:
        return f"{self.packet_id}:dynamic-{index:03}"

    def decisions(self, max_calls: int) -> list[Fields]:
        return [
            {
                "decision_id": self.decision_id(index),
                "agent_id": step.role,
                "budget_before": max_calls - index,
                "metadata": {"input_tokens": 900 + 150 * index, "latency_ms": 400 + 20 * index},
                "dispatch_status": step.dispatch_status,
            }
            for index, step in enumerate(self.steps)
        ]

    def events(self) -> list[Fields]:
        events: list[Fields] = []
        n_changes = 0
        for index, step in enumerate(self.steps):
            if step.status is None:
                continue
            changes = step.status not in UNCHANGING
            event: Fields = {
                "kind": "action_rejected" if step.status == REJECTED else "role_execution",
                "decision_id": self.decision_id(index),
                "agent_id": step.role,
                "status": step.status,
                "semantic_delta": "state_changed" if changes else "no_state_change",
            }
            if step.status == REJECTED:
                event["reasons"] = ["nothing to work on yet"]
            else:
                event["state_before_hash"] = self._hash(n_changes)
                n_changes += changes
                event["state_after_hash"] = self._hash(n_changes)
                event["result"] = _execution(step)
            events.append(event)
        if self.ending == "ROUTER_SERVICE_ERROR":
            events.append({"kind": "router_error", "error_type": "TimeoutError"})
        return events

    def states(self, max_calls: int) -> list[Fields]:
        # A state is written before the router answers, so a call that raises leaves one over.
        return [
            {
                "decision_id": self.decision_id(index),
                "packet_id": self.packet_id,
                "observation": {
                    "task": "A simulated task.",
                    "budget": {"calls_remaining": max_calls - index},
                    "constraints": {"private_reference_visible": False},
                },
                "valid_actions": None,
                "router_visible_private_reference": False,
            }
            for index in range(len(self.steps) + (self.ending == "ROUTER_SERVICE_ERROR"))
        ]

    def result(self) -> Fields:
        counts = Counter(step.dispatch_status for step in self.steps)
        return {
            "packet_id": self.packet_id,
            "passed": self.ending == STOP,
            "terminal_contract_passed": self.is_ready or self.ending == STOP,
            "terminal_reason": self.ending,
            "router_stop_selected": counts["stop_handled"] > 0,
            "executor_calls": counts["dispatched"] + counts["precondition_rejected"],
            "router_decision_count": len(self.steps),
            "dispatched": counts["dispatched"],
            "precondition_rejected": counts["precondition_rejected"],
            "stop_handled": counts["stop_handled"],
            "suppressed_by_budget": counts["suppressed_by_budget"],
            "primary_routing_decisions": len(self.steps) - counts["suppressed_by_budget"],
        }

    def _hash(self, n_changes: int) -> str:
        return hashlib.sha256(f"{self.packet_id}|{n_changes}".encode()).hexdigest()[:24]


def _execution(step: Step) -> Fields:
    usage = {"prompt_tokens": 700, "completion_tokens": 120, "total_tokens": 820}
    return {
        "status": step.status,
        "raw_output": f"Simulated output of {step.role}.",
        "tool_events": [{"tool_result": {"status": step.status, "output": {}}}],
        "responses": [{"metadata": {"usage": usage, "latency_ms": 3000}}],
        "requests": [{"messages": [{"role": "user", "content": "A simulated task."}]}],
    }
