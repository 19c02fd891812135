"""Tells the prompts of a mapped chat from its replies and its tools' results."""

from collections.abc import Sequence
from itertools import groupby, pairwise, repeat
from operator import itemgetter
from typing import Any

from rolecall.formats.shared.chat import TOOL_ROLES
from rolecall.formats.shared.shapes import dig
from rolecall.intake.records import Fields

USERS = ("user", "human")
_SURROUNDINGS = (*TOOL_ROLES, "env", "environment", "observation")
PROMPTS = (*USERS, "system", "developer")
_NO_AGENTS = (*PROMPTS, *_SURROUNDINGS)
_ASSISTANTS = ("assistant", "ai", "model", "gpt")
_TELLING_CHARS = 32  # A question is known by so many. Under half could match a prompt by chance.


def role_of(message: Fields) -> str:
    """A log without roles may still call a speaker `user` or `environment`."""
    role = str(message["role"] or message.get("agent") or "").lower()
    return "assistant" if role == "developer" and message.get("agent") else role


def is_prompt(message: Fields) -> bool:
    return role_of(message) in _NO_AGENTS and "results" not in message


def is_user(message: Fields) -> bool:
    """An agent that was logged with the user's role is none."""
    return role_of(message) in USERS and _name(message) in ("", *USERS)


def is_reply(message: Fields) -> bool:
    is_aside = "results" in message or "is_example" in message or message.get("is_thought")
    return not (is_aside or is_prompt(message))


def _is_spoken(message: Fields) -> bool:
    return is_reply(message) or role_of(message) in USERS


def mark_developer(messages: Sequence[Fields]) -> None:
    """`developer` is OpenAI's role for instructions, which have no agent. It is a team member if
    it has a name of its own, or if nobody is `assistant` and it does more than open the chat."""
    if not any(str(role).lower() == "developer" for role in {one.get("role") for one in messages}):
        return
    roles = [str(message["role"] or "").lower() for message in messages]
    pairs = list(zip(messages, roles, strict=True))
    taken = {"", "developer"} | {_name(one) for one, role in pairs if role != "developer"}
    asked = next((place for place, role in enumerate(roles) if role in USERS), None)
    answers = set(roles) - {"", *_NO_AGENTS} if asked is None else "developer" in roles[asked:]
    is_member = answers and set(roles).isdisjoint(_ASSISTANTS)
    for message in (one for one, role in pairs if role == "developer"):
        if _name(message) in taken:
            message["agent"] = (message.get("agent") or message["role"]) if is_member else None


def _name(message: Fields) -> str:
    return str(message.get("agent") or "").lower()


def mark_results(messages: Sequence[Fields]) -> None:
    """What the surroundings say is a tool's result while a call waits for one, or else a prompt."""
    n_waiting = 0
    for message in messages:
        if n_waiting and "results" not in message and role_of(message) in _SURROUNDINGS:
            message["results"] = [{}]
        if n_waiting or "tool_calls" in message:
            n_waiting += len(message.get("tool_calls", ())) - len(message.get("results", ()))
            n_waiting = 0 if n_waiting <= 0 or is_prompt(message) else n_waiting


def mark_task(messages: Sequence[Fields], logged: Sequence[Any], question: Any) -> None:
    """An agent that opens a chat with the task does not answer it, whatever its role.

    The task is known by its text, or by its place in a chat whose replies were logged as `user`.
    """
    pairs = zip(messages, logged, strict=True)
    is_one_sided = any(is_reply(one) and dig(item, "role") in USERS for one, item in pairs)
    if (first := next(filter(_is_spoken, messages), None)) and is_reply(first):
        is_question = question and (first["text"] or "").strip() == str(question).strip()
        if is_question or (is_one_sided and first.get("round") is None and "call" not in first):
            first["role"] = "user"


def mark_examples(messages: Sequence[Fields], owners: Sequence[str] | None, question: str) -> None:
    """What a chat replies before it is asked the question is an example, and took no call."""
    if len(start := "".join(question.split())[:_TELLING_CHARS]) < _TELLING_CHARS / 2:
        return
    owned = zip(owners or repeat(None), messages, strict=False)
    for _, pairs in groupby(owned, itemgetter(0)):
        chat = [message for _, message in pairs]
        texts = ("".join((message["text"] or "").split()) for message in chat)
        asked = next((at for at, text in enumerate(texts) if start in text), 0)
        for before, message in pairwise(chat[:asked] if is_prompt(chat[asked]) else ()):
            is_logged_call = "call" in message or message.get("round") is not None
            if is_user(before) and is_reply(message) and not is_logged_call:
                message["is_example"] = message["is_no_call"] = True


def unheard_speakers(messages: Sequence[Fields]) -> set[str]:
    """Where at most one agent replies, the others that speak after the task, but only in prompts.

    A chat that is logged as one agent saw it gives all its peers the role `user`.
    """
    replying = {one.get("agent") for one in filter(is_reply, messages)}
    spoken = list(filter(_is_spoken, messages))
    names = {
        one["agent"]
        for one in (spoken[1:] if len(replying) < 2 else ())
        if one.get("agent") and one.get("role_kind") != "other"
    }
    return {name for name in names - replying if name.lower() not in _NO_AGENTS}
