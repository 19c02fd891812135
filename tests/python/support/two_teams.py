"""Two invented systems with long names, at a help desk with tools and in a debate on sums."""

import json

from support.debates import debate

OLD, NEW = (f"acme_support-agent_2031-05-01_{name}_default-settings" for name in ("old", "new"))
PROMPT = "Here are some worked examples.\n" * 5 + "Now solve: {}"
MAPPING = """
logs:
  - files: '{arm}/desk.jsonl'
    benchmark: {value: desk}
    problem: id
    outcome: ok
    messages: chat
    annotations: {mistake: {message: step, note: why, by: {value: people}}}
  - files: '{arm}/sums.jsonl'
    benchmark: {value: sums}
    problem: id
    gold: gold
    messages: {chats: chats}
    answers: number
"""


def said(role, text):
    return [{"role": role, "content": text}]


def call(tool, arguments, result="done", *, is_error=False):
    made = {"id": tool, "function": {"name": tool, "arguments": arguments}}
    return [
        {"role": "assistant", "content": None, "tool_calls": [made]},
        {"role": "tool", "tool_call_id": tool, "content": result, "is_error": is_error},
    ]


def desk(problem, is_new):
    """Of 20 to 39, the old one alone solves 8 and the new one alone 3. The new one refunds what it
    should not, and was never graded on 20 and 21."""
    chat = said("user", f"Order {problem + 100} of 2024 is late, see page 24.")
    chat += said("assistant", "One moment." if is_new else "Let me look.")
    chat += said("user", "Hurry.") + said("assistant", "I will.") if not is_new else []
    order = '{"b": 2, "a": 1}' if is_new else '{"a":1,"b":2}'
    chat += call("find_order", order, "row " * 200 + ("zebra" if problem == 25 else ""))
    chat += call("refund", '{"sum": 9}', "Not allowed.", is_error=True) if is_new else []
    for number in range(12):
        chat += call("track", f'{{"leg": {number}}}', "under way\n" * (9 if is_new else 1))
    chat += said("assistant", "Goodbye, walrus." if problem in (25, 26) else "Goodbye.")
    ok = problem >= 28 if is_new else problem not in (28, 29, 30)
    blame = {"step": 4, "why": "No refund was due."} if is_new and problem == 24 else {}
    return {"id": problem, "ok": None if is_new and problem < 22 else ok, "chat": chat} | blame


def sums(problem, is_new):
    """The gold is 7. Three new agents mend 4 wrong votes of 4 and spoil 1 right one of 6."""
    first = [8, 8, 7] if problem < 4 else [7, 7, 8]
    rounds = [first, [8] * 3 if problem == 9 else [7] * 3] if is_new else [first[:1]]
    return debate(PROMPT.format(f"sum {problem}"), 7, *rounds)


def write_two_teams(folder):
    for arm in (OLD, NEW):
        (folder / arm).mkdir()
        for write, problems in ((desk, range(20, 40)), (sums, range(10))):
            lines = (json.dumps(write(problem, arm == NEW)) + "\n" for problem in problems)
            (folder / arm / f"{write.__name__}.jsonl").write_text("".join(lines))
    (folder / "rolecall.yml").write_text(MAPPING)
    return folder
