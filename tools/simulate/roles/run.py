"""Plays a script out as one record of a trace file."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath

from tools.simulate.dice import Dice
from tools.simulate.filler import Filler
from tools.simulate.problems import Problem
from tools.simulate.roles import design, wording
from tools.simulate.roles.defects import Defect, Planter
from tools.simulate.roles.design import MAX_REGENERATIONS, ROLES, Cell
from tools.simulate.roles.script import Cycle, Script
from tools.simulate.roles.trace import Record, Trace

_REJECTION_RATE = 0.07
_ECHO_RATE = 0.4
_OUTAGE_WAIT_S = 600.0


@dataclass(frozen=True)
class Run:
    cell: Cell
    problem: Problem
    script: Script
    config_version: str
    started: datetime


def hides_reasoning(cell: Cell, planter: Planter) -> bool:
    exposed = cell.actor.hides_reasoning and cell.arm.role_free
    return exposed and Defect.UNINSTRUMENTED_TEXT in planter


def play(run: Run, dice: Dice, filler: Filler, planter: Planter) -> Record:
    script = run.script
    trace = Trace(run.cell.arm, run.problem.question.statement, run.started, dice)
    held = None
    for cycle in script.cycles:
        held = _play_cycle(run, cycle, trace, filler, planter)
        if cycle.approved or run.cell.arm.forces_submission:
            _submit(run, cycle, held, trace)

    if script.dies_at:
        failure = _die(run, script.dies_at, trace)
        return _record(run, trace, "hard_failure", final_answer=held, hard_failure=failure)

    last = script.cycles[-1]
    if trace.verdicts:
        stops = ("max_rounds_exhausted_after_fail", "reviewer_agree_then_evaluator_pass")
    else:
        stops = ("max_rounds_exhausted", "max_rounds_then_evaluator_pass")
        _submit(run, last, held or "", trace)
    correct = trace.verdicts[-1]["correctness"]
    trace.messages.append(
        {"role": "system", "answer_owner_final": "executor", "timestamp": trace.timestamp(0.01)}
    )
    return _record(run, trace, stops[correct], final_answer=held, correct=correct)


def outage(run: Run, dice: Dice) -> Record:
    """What the harness logs when the endpoint is down and the run never begins."""
    trace = Trace(run.cell.arm, "", run.started, dice)
    trace.timestamp(_OUTAGE_WAIT_S)
    return _record(
        run,
        trace,
        "model_unavailable",
        error="simulated outage: HTTP 503",
        unavailable_wait_s=_OUTAGE_WAIT_S,
    )


def _play_cycle(run: Run, cycle: Cycle, trace: Trace, filler: Filler, planter: Planter) -> str:
    """Let each role take its turn, and return the answer that the team then holds."""
    arm, problem, dice = run.cell.arm, run.problem, trace.dice
    trace.cycle += 1
    answer = wording.as_written(cycle.answer, problem)
    route = "agree" if cycle.approved else dice.pick(("planner", "executor", "continue"))
    hinted, slow = bool(trace.hint), hides_reasoning(run.cell, planter)
    for role in ROLES:
        padding = filler.draw(dice)
        attempt = int(arm.enforced and dice.chance(_REJECTION_RATE))
        _reject(trace, role, attempts=attempt)
        if arm.enforced:
            text = wording.json_turn(
                role,
                problem,
                answer,
                route=route,
                hinted=hinted,
                padding=padding,
                mangles=run.script.mangles,
            )
        elif slow:
            text = wording.boxed(answer)
        elif arm.role_free and role == "executor" and dice.chance(_ECHO_RATE):
            text = trace.messages[-1]["text"]
        else:
            text = padding + wording.prose_turn(
                role,
                problem,
                answer,
                approved=cycle.approved,
                hinted=hinted,
                role_free=arm.role_free,
            )
            if not arm.role_free and Defect.JUDGE_NOT_BLIND in planter:
                text = f"Agent-{role[0].upper()}: {text}"
        message = trace.say(role, text, attempt=attempt, slow=slow)
    message |= {"route": route, "answer_owner_after_turn": "executor"}
    if arm.forces_submission:
        message["forced_submission"] = not cycle.approved
    return answer.replace("\\f", "\f") if run.script.mangles else answer


def _submit(run: Run, cycle: Cycle, candidate: str, trace: Trace) -> None:
    raw, hint = wording.evaluator_reply(cycle, run.problem, trace.dice)
    trace.grade(candidate, raw, None if cycle.unreadable else int(cycle.passes))
    if run.script.hints_arrive:
        trace.hint = hint


def _reject(trace: Trace, role: str, *, attempts: int) -> None:
    for attempt in range(attempts):
        violation, text = trace.dice.pick(wording.VIOLATIONS[role])
        trace.say(role, text, attempt=attempt, violation=violation)


def _die(run: Run, culprit: str, trace: Trace) -> str:
    """Play a cycle up to the role that never gets a turn accepted, and name the failure."""
    trace.cycle += 1
    answer = wording.as_written(run.problem.question.misses[0], run.problem)
    for role in ROLES[: ROLES.index(culprit)]:
        text = wording.json_turn(
            role, run.problem, answer, route="", hinted=bool(trace.hint), padding="", mangles=False
        )
        trace.say(role, text, attempt=0)
    _reject(trace, culprit, attempts=1 + MAX_REGENERATIONS)
    return f"regeneration_exhausted:{culprit}:{trace.events[-1]['violated_constraint']}"


def _record(run: Run, trace: Trace, stopping_condition: str, **ending: object) -> Record:
    cell = run.cell
    visible = ["problem", "history" if cell.arm.shares_history else "last_turn", "advice"]
    return {
        "problem_uid": run.problem.uid,
        "arm": cell.arm.code,
        "actor_model": f"simulated/{cell.actor.name}",
        "evaluator_model": design.EVALUATOR,
        "domain": run.problem.question.domain,
        "benchmark_id": cell.benchmark,
        "run_id": PurePosixPath(cell.file).stem,
        "backend": "simulated",
        "config_version": run.config_version,
        "actor_calls": sum(message["role"] in ROLES for message in trace.messages),
        "evaluator_calls": len(trace.verdicts),
        "retries": sum(event["regenerated"] for event in trace.events),
        "rounds_used": trace.outer_round,
        "inner_used": trace.cycle,
        "stopping_condition": stopping_condition,
        "final_answer": None,
        "correct": None,
        "hard_failure": None,
        "error": None,
        "wall_time_s": round((trace.now - run.started).total_seconds(), 2),
        "started_at": run.started.isoformat(timespec="milliseconds"),
        "ended_at": trace.timestamp(),
        "unavailable_wait_s": 0.0,
        "request_timeout_s": 300,
        "budget": {
            "outer_rounds": run.script.outer_rounds,
            "inner_rounds": design.INNER_ROUNDS,
            "max_regenerations": MAX_REGENERATIONS,
        },
        "visibility_policy": dict.fromkeys(ROLES, visible),
        "messages": trace.messages,
        "evaluator_history": trace.verdicts,
        "regeneration_events": trace.events,
        **ending,
    }
