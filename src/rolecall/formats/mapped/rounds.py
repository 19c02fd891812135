"""Says who answered in which round. SQL reads the answers from the text, and counts the votes."""

import re
from collections import Counter, deque
from collections.abc import Container, Sequence
from itertools import chain, pairwise
from typing import Any

from rolecall.formats.config.fields import comparable
from rolecall.formats.config.logs import Answers
from rolecall.formats.config.picking import captured
from rolecall.formats.mapped.speakers import is_prompt, is_reply
from rolecall.formats.shared.shapes import unpacked
from rolecall.intake.records import Fields

TAKING_TURNS = ("planning", "reviewing")
_DECIDER = re.compile(r"(?i)judge|arbit|moderator|aggregat|summari[sz]|synthesi[sz]")


def continuations(messages: Sequence[Fields], speakers: Sequence[Any]) -> set[int]:
    """The places of the replies that go on from their agent's last, and so start no round."""
    spoken = [place for place, one in enumerate(messages) if is_prompt(one) or is_reply(one)]
    return {
        place
        for before, place in pairwise(spoken)
        if (messages[before].get("tool_calls") or "continues" in messages[place])
        and is_reply(messages[place])
        and speakers[before] == speakers[place]
    }


def chats_in(logged: Any) -> tuple[list[Any] | None, list[str] | None]:
    """All agents' messages, and for each its agent's name or position. None for another shape."""
    if not isinstance(logged, list | dict):
        return None, None
    named = logged.items() if isinstance(logged, dict) else enumerate(logged)
    chats = {str(agent): unpacked(chat) for agent, chat in named if chat is not None}
    if not all(isinstance(chat, list) for chat in chats.values()):
        return None, None
    return [*chain(*chats.values())], [agent for agent, chat in chats.items() for _ in chat]


def interleaved(messages: Sequence[Fields], owners: Sequence[str]) -> list[Fields]:
    """The chats as one transcript, round by round. A prompt goes with the reply that it drew."""
    n_replies: Counter[str] = Counter()
    turns, continuing = [], continuations(messages, owners)
    for place, (message, owner) in enumerate(zip(messages, owners, strict=True)):
        turn = max(n_replies[owner] - ("results" in message or place in continuing), 0)
        turns.append(turn)
        if message.get("round") is None:
            message["round"] = turn
        if is_prompt(message):
            message["to_agent"], message["to_round"] = owner, message["round"]
        elif "results" not in message:
            message["agent"] = message.get("agent") or owner
        if is_reply(message):
            n_replies[owner] = turn + 1
    return [messages[place] for place in sorted(range(len(turns)), key=turns.__getitem__)]


def address_prompts(messages: Sequence[Fields]) -> None:
    """In one transcript, a prompt is for the agent that replies next, and of that reply's round."""
    reply: Fields = {}
    for message in reversed(messages):
        if is_reply(message):
            reply = message
        elif is_prompt(message) and reply:
            message["to_agent"], message["to_round"] = reply.get("agent"), reply.get("round")


def reply_answers(messages: Sequence[Fields], answers: Answers) -> list[Fields]:
    """A row for each reply. Unless a pattern takes its answer, the reply is marked for a parser."""
    rows = []
    agents = [message.get("agent") or message["role"] for message in messages]
    for position, message in enumerate(messages):
        if not is_reply(message) or message.get("role_kind") == "other":
            continue
        row = {"agent": agents[position], "round": message.get("round"), "message": position}
        if message.get("role_kind") in TAKING_TURNS:
            row["need_not_answer"] = True
        if answers.match:
            said = (message["text"] or "")[message.get("n_thought_chars") :]
            last = deque(re.finditer(answers.match, said), maxlen=1)
            row["answer"] = captured(last[0] if last else None)
        else:
            message["parser"] = answers.parser
        rows.append(row)
    return numbered(rows, continuations(messages, agents))


def judges(messages: Sequence[Fields], rows: Sequence[Fields], *, has_order: bool) -> set[str]:
    """Who speaks of a panel's answers, in a log without rounds: known by its name or, where the
    messages are in order, by speaking once and last.

    Counting its replies would put it in round 0, among the answers that it has already seen.
    """
    firsts = {row["agent"]: row["message"] for row in reversed(rows)}
    panel = {a for a, at in firsts.items() if messages[at].get("role_kind") in (None, "debating")}
    named = {agent for agent in panel if _DECIDER.search(str(agent))}
    openings = [firsts[agent] for agent in panel - named]

    def is_late(agent: str) -> bool:
        """Unlike a debater who only plays a judge."""
        if has_order:
            return bool(firsts[agent] > max(openings))
        prompts = (one for one in messages[: firsts[agent]] if one.get("to_agent") == agent)
        heard = " ".join(one["text"] or "" for one in prompts)
        n_replies = Counter(row["agent"] for row in rows)
        is_briefer = n_replies[agent] < min(n_replies[other] for other in panel - named)
        return is_briefer or all((messages[at]["text"] or "").strip() in heard for at in openings)

    # A jury outnumbers those whom it hears, and its votes count.
    found = set(filter(is_late, named)) if len(openings) >= max(2, len(named)) else set()
    n_again = len({row["agent"] for row in rows if row["round"]})
    if has_order and n_again > 1 and not rows[-1]["round"] and len(panel - {rows[-1]["agent"]}) > 1:
        found.add(rows[-1]["agent"])
    return found


def listed_answers(logged: Sequence[Any], picked: Sequence[Fields]) -> list[Fields]:
    """Answers that name no agent are those of agents 0, 1, ... in their round."""
    seats: Counter[str | None] = Counter()
    for item, row in zip(logged, picked, strict=True):
        given = row["answer"] if isinstance(item, dict) else row["answer"] or item
        row["answer"] = None if comparable(given) is None else given
        if row.get("agent") is None:
            row["agent"] = str(seats[row.get("round")])
            seats[row.get("round")] += 1
    return numbered(list(picked))


def numbered(rows: list[Fields], continuing: Container[int] = ()) -> list[Fields]:
    """Without rounds, an agent's k-th answer is round k.

    Where some answers have a round, one that has none is no part of the debate.
    """
    if all(row.get("round") is None for row in rows):
        n_given: Counter[str | None] = Counter()
        for row in rows:
            n_given[row["agent"]] += row.get("message") not in continuing
            row["round"] = max(n_given[row["agent"]] - 1, 0)
    return [row for row in rows if row.get("round") is not None]
