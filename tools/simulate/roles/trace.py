"""Logs a run's messages, verdicts and validation attempts, keeping its clock and prompts."""

import hashlib
from collections import deque
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from tools.simulate.dice import Dice
from tools.simulate.roles.design import INNER_ROUNDS, MAX_REGENERATIONS, Arm

Record = dict[str, Any]

_HISTORY_WINDOW = 8
_GENERIC_PROMPT_CHARS = 410
_ROLE_PROMPT_CHARS = {"planner": 620, "executor": 540, "reviewer": 780}
_REGENERATION_NOTICE_CHARS = 120


def short_hash(text: str, digits: int = 12) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:digits]


def _validation(violation: str | None) -> Record:
    return {
        "ok": violation is None,
        "violated_constraint": violation,
        "detail": violation and "output does not fit the role's schema",
        "all_violations": [violation] if violation else [],
        "soft_signals": [],
    }


@dataclass
class Trace:
    arm: Arm
    statement: str
    now: datetime
    dice: Dice
    cycle: int = 0  # From 1 once the run has begun.
    hint: str = ""
    messages: list[Record] = field(default_factory=list)
    verdicts: list[Record] = field(default_factory=list)
    events: list[Record] = field(default_factory=list)
    # The length and hash of each entry. Prompts are only measured, so none is ever built.
    _history: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=_HISTORY_WINDOW))

    @property
    def outer_round(self) -> int:
        return (self.cycle - 1) // INNER_ROUNDS + 1

    def timestamp(self, after_s: float = 0) -> str:
        self.now += timedelta(seconds=after_s)
        return self.now.isoformat(timespec="milliseconds")

    def _prompt(self, role: str, attempt: int) -> Record:
        seen = list(self._history) if self.arm.shares_history else list(self._history)[-1:]
        instructions = _GENERIC_PROMPT_CHARS if self.arm.role_free else _ROLE_PROMPT_CHARS[role]
        history = sum(length for length, _ in seen) + len("\n\n") * max(len(seen) - 1, 0)
        notice = _REGENERATION_NOTICE_CHARS if attempt else 0
        parts = f"{instructions}|{self.statement}|{seen}|{self.hint}|{attempt}"
        return {
            "prompt_chars": instructions + len(self.statement) + history + len(self.hint) + notice,
            "prompt_sha256_12": short_hash(parts),
        }

    def say(
        self,
        role: str,
        text: str,
        *,
        attempt: int,
        violation: str | None = None,
        slow: bool = False,
    ) -> Record:
        """Log one attempt at a turn, and return the message for the caller to add to."""
        chars_per_sec = self.dice.between(0.4, 3) if slow else self.dice.between(60, 160)
        latency = round(0.2 + len(text) / chars_per_sec, 2)
        call = {
            "role": role,
            "outer_round": self.outer_round,
            "inner_round": (self.cycle - 1) % INNER_ROUNDS + 1,
            "attempt_index": attempt,
            "timestamp": self.timestamp(latency),
            "latency_s": latency,
            **self._prompt(role, attempt),
        }
        ending = {"finish_reason": "stop", "used_reasoning_fallback": False}
        validation, digest = _validation(violation), short_hash(text)
        message = {**call, "text": text, "response_sha256_12": digest, "validation": validation}
        if violation:
            message["rejected"] = True
        else:
            message |= ending
            self._history.append((len(f"[{role}]\n") + len(text), digest))
        if self.arm.logs_feedback:
            message["evaluator_feedback_in_prompt"] = bool(self.hint)
        self.messages.append(message)
        if self.arm.enforced:
            self.events.append(
                {
                    **call,
                    **ending,
                    "raw_output_truncated_2000chars": text[:2000],
                    "validation_result": validation,
                    "violated_constraint": violation,
                    "regenerated": violation is not None and attempt < MAX_REGENERATIONS,
                }
            )
        return message

    def grade(self, candidate: str, raw: str, correctness: int | None) -> None:
        latency = round(self.dice.between(0.5, 3), 2)
        self.verdicts.append(
            {
                "timestamp": self.timestamp(latency),
                "candidate": candidate,
                "raw": raw,
                "correctness": correctness,
                "latency_s": latency,
                "finish_reason": "length" if correctness is None else "stop",
            }
        )
