"""What the agents and the evaluator say."""

import json

from tools.simulate.dice import Dice
from tools.simulate.problems import Problem
from tools.simulate.roles.script import Cycle

# No hint has a digit and every gold answer has one, so a hint cannot leak by accident.
_HINTS = (
    "Redo the arithmetic in the last step.",
    "Check whether something is counted twice.",
    "Test the formula on a smaller case.",
)
# For each role, the constraints that it can break and an output that breaks each.
VIOLATIONS = {
    "planner": (
        ("answer_leak:plan", '{"plan":"No plan needed, I will just state the result."}'),
        ("invalid_json", "Here is my plan: work it out."),
    ),
    "executor": (
        ("missing_field:answer", '{"work":"The result follows."}'),
        ("invalid_json", '{"work":"First we'),
    ),
    "reviewer": (
        ("additional_property:solution", '{"route":"agree","solution":"I solved it again."}'),
        ("missing_field:route", '{"review":"Looks fine."}'),
    ),
}


def as_written(answer: str, problem: Problem) -> str:
    """Now and then thousands are set apart by a narrow no-break space, as models do."""
    if problem.index % 12 == 3 and answer.isdigit():
        return f"{int(answer):,}".replace(",", "\u202f")
    return answer


def boxed(answer: str) -> str:
    return f"\\boxed{{{answer}}}"


def _plan(problem: Problem, hinted: bool) -> str:
    question = problem.question
    gap = "\u2028" if problem.index % 24 == 5 else " "
    return f"{'Follow the hint.' if hinted else question.statement}{gap}{question.plan}"


def _work(problem: Problem, answer: str) -> str:
    box = boxed(boxed(answer)) if problem.index % 24 == 2 else boxed(answer)
    return f"${problem.question.expression} = {box}$"


def _review(answer: str, approved: bool) -> str:
    return f"I agree with ${boxed(answer)}$." if approved else "A step is unchecked. Try again."


def prose_turn(
    role: str, problem: Problem, answer: str, *, approved: bool, hinted: bool, role_free: bool
) -> str:
    if role == "reviewer":
        return _review(answer, approved)
    if role == "executor":
        return f"{problem.question.plan} {_work(problem, answer)}"
    plan = _plan(problem, hinted)
    # With no role to keep to, the first speaker solves the whole problem.
    return f"{plan} {_work(problem, answer)}" if role_free else plan


def json_turn(
    role: str,
    problem: Problem,
    answer: str,
    *,
    route: str,
    hinted: bool,
    padding: str,
    mangles: bool,
) -> str:
    if role == "planner":
        fields = {"plan": padding + _plan(problem, hinted)}
    elif role == "executor":
        fields = {"work": padding + problem.question.expression, "answer": answer}
    else:
        review = "The steps hold." if route == "agree" else "A step is unchecked."
        fields = {"review": padding + review, "route": route}
    text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
    return text.replace('"answer":"\\\\f', '"answer":"\\f') if mangles else text


def evaluator_reply(cycle: Cycle, problem: Problem, dice: Dice) -> tuple[str, str]:
    """The evaluator's raw output, and the hint in it."""
    hint = dice.pick(_HINTS)
    if cycle.passes:
        return "Verdict: PASS", ""
    if cycle.unreadable:
        return "Let me compare the two answers. On the one hand", hint
    if cycle.leaks:
        hint = f"You should arrive at {problem.question.answer}."
    return f"Verdict: FAIL\nResponse: {hint}", hint
