"""Says which messages of a mapped chat were calls of a model, and what each used."""

from typing import Any

from rolecall.formats.mapped import speakers
from rolecall.formats.shared.chat import usage_of
from rolecall.formats.shared.shapes import as_number, dig
from rolecall.intake.records import Fields

CALL_KEYS = ("model", "input_tokens", "output_tokens", "cost_usd")
_SETTLED = ("call", "results", "is_no_call", "may_be_no_call")
_USAGES = ("usage", "usage_metadata", "usageMetadata", "models_usage")
_RESPONSE_IDS = ("msg_", "chatcmpl-", "resp_")  # As providers start them. Any other id may recur.


def read_call(message: Fields, own: Fields) -> None:
    """Gives it a `call`, from the mapping's keys or the usage in `own`, the item as logged."""
    if own.keys().isdisjoint(_USAGES) and message.keys().isdisjoint(CALL_KEYS):
        return
    logged = next(filter(None, map(own.get, _USAGES)), None)
    usage = usage_of(logged) if logged else {}
    call = usage | {key: it for key in CALL_KEYS if (it := message.pop(key, None)) is not None}
    if not call:
        return
    if "is_cache_apart" in call and as_number(call.get("input_tokens")) != as_number(
        usage.get("input_tokens")
    ):
        del call["is_cache_apart"]  # The mapping has added them in.
    may_be_reply = not (speakers.is_prompt(message) or "results" in message)
    if may_be_reply or any(str(call.get(key, 0)).strip("0.") for key in CALL_KEYS[1:]):
        party = "user" if speakers.is_user(message) else "team"
        model = own.get("model") or dig(own.get("response_metadata", own), "model_name")
        message["call"] = {"model": model, "party": party, **call}
        if str(own.get("id")).startswith(_RESPONSE_IDS):
            message["response"] = own["id"], as_number(call.get("input_tokens"))


def settle_calls(messages: list[Fields]) -> None:
    if any("call" in message for message in messages):
        _add_calls_without_usage(messages)
        _count_each_response_once(messages)


def _count_each_response_once(messages: list[Fields]) -> None:
    """Some logs give each block of a response a line of its own. The last has the final usage."""
    later = set()
    for message in reversed(messages):
        if response := message.pop("response", None):
            if (key := (response, _speaker(message))) in later:
                del message["call"]
            later.add(key)


def _add_calls_without_usage(messages: list[Fields]) -> None:
    """Where some replies log their calls, the rest were calls too, and leave the totals unknown.

    The exception is a greeting that comes before the user's first words, which is scripted.
    """
    callers = {_speaker(one): one["call"].get("party") for one in messages if "call" in one}
    spoken = [one for one in messages if speakers.role_of(one) != "system"]
    is_greeted = len(spoken) > 1 and speakers.role_of(spoken[1]) in speakers.USERS
    for message in (one for one in spoken[is_greeted:] if one.keys().isdisjoint(_SETTLED)):
        is_caller = message["role"] == "assistant" or callers.get(_speaker(message)) == "team"
        if is_caller or "is_passed_on" in message or _is_of_a_model(message):
            message["call"] = {}


def _is_of_a_model(message: Fields) -> bool:
    is_named = bool(speakers.role_of(message))
    return is_named and speakers.is_reply(message) and message.get("role_kind") != "other"


def _speaker(message: Fields) -> tuple[Any, Any]:
    return message["role"], message.get("agent")
