"""A tool's settings as names and values that tell set-ups apart, and give no secret away.

The one filter for keys, accounts and addresses is here, and serves every format.
"""

import hashlib
import re
from collections.abc import Iterator
from typing import Any

import orjson

from rolecall.formats.shared.shapes import as_object, as_text
from rolecall.intake.records import Fields

# The names that conditions have in every format.
SYNONYMS = {
    **dict.fromkeys(("max_turns", "max_steps", "max_episodes", "max_iterations"), "step_limit"),
    **dict.fromkeys(
        ("max_gen_toks", "max_new_tokens", "max_output_tokens", "max_completion_tokens"),
        "max_tokens",
    ),
}
_PUBLIC_NAME = re.compile(r"(model|model_name|version|backend|provider|grader|simulated_user)$")
_NUMBER_OR_FLAG = re.compile(r"-?\d{1,9}(\.\d+)?(e-?\d+)?x?|true|false", re.IGNORECASE)
WORD = re.compile(r"[A-Za-z_]{1,20}\d{0,2}")

# Secret whatever the value.
_SECRET_NAME = re.compile(
    r"(key|secret|password|passwd|credential|(?<![a-z])(port|pwd))s?(?![a-z])"
    r"|(api|access|auth|bearer|session|hf|github)[_-]?token$|^token$|://",
    re.IGNORECASE,
)
_ACCESS = (
    "pass|pw|auth|authorization|cookies?|headers?|host|hostname|server|address|ip|endpoint|proxy"
    "|username|base_?url|api_?base"
)
# Secret unless the value is a number or a flag.
_PRIVATE_NAME = re.compile(rf"(?<![a-z])({_ACCESS})$", re.IGNORECASE)
# These may be private, or may tell set-ups apart, as a `dataset_url` does.
_DOUBTFUL_NAME = re.compile(
    rf"(?<![a-z])({_ACCESS}|token|url|uri|organization|project)(?![a-z])|baseurl|apibase|^user$",
    re.IGNORECASE,
)
# With a plain word for a value, these name a field or choose a behaviour, as in `sort_key: age`.
_HARMLESS_NAME = re.compile(
    r"(?<![a-z])((sort|answer|input|output|target|label|text|question|group|score)_keys?"
    r"|type|mode|style|format|strategy|criteria|method)$",
    re.IGNORECASE,
)
_PRIVATE_TEXT = re.compile(
    r"\b[a-z][a-z0-9+]{1,15}://\S+|\b\d{1,3}(\.\d{1,3}){3}\b|\bBearer \S+|\b[\w.-]{1,200}:\d{4,5}\b"
    r"|\b[\w.-]{1,200}\.(internal|local|corp|lan)\b|\b(sk-|hf_|gh[pos]_|AKIA|AIza)[\w-]{8,}"
)


def outline_settings(*groups: Any) -> list[Fields]:
    """Those that are set, by name. A later group overrides an earlier one."""
    named = {name: text for group in groups for name, text in _flatten(as_object(group), "")}
    return [{"name": name, "value": value} for name, value in sorted(named.items())]


def _flatten(settings: Fields, prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        text = as_text(int(value) if isinstance(value, float) and value.is_integer() else value)
        if not text or value == [] or _is_access(key, text):
            continue
        name = prefix + key
        if isinstance(value, dict):
            yield from _flatten(value, f"{name}.")
        else:
            yield SYNONYMS.get(name, name), text if _can_be_shown(name, text) else digest(text)


def _is_access(key: str, text: str) -> bool:
    """An agent's addresses and accounts say how its model was reached, and not what it did."""
    return is_private(key, text) or _may_be_private(key, text) or bool(re.match(r"\w+://", text))


def _can_be_shown(name: str, text: str) -> bool:
    if "env" in name.split("."):
        return False
    if _NUMBER_OR_FLAG.fullmatch(text):
        return True
    is_public = _PUBLIC_NAME.search(name) and re.fullmatch(r"[\w./@+-]{1,60}", text)
    return bool(is_public or WORD.fullmatch(text)) and redacted(text) == text


def is_private(name: str, value: Any) -> bool:
    """Such a setting changes between launches of one set-up, so not even its hash is kept."""
    if _SECRET_NAME.search(name):
        return not _is_harmless(name, value)
    return bool(_PRIVATE_NAME.search(name)) and _may_be_private(name, value)


def _may_be_private(name: str, value: Any) -> bool:
    """The value of such a setting is never shown. `token_budget: 500` is none."""
    if not _DOUBTFUL_NAME.search(name) or _is_harmless(name, value):
        return False
    return not _NUMBER_OR_FLAG.fullmatch(as_text(value) or "0")


def _is_harmless(name: str, value: Any) -> bool:
    return bool(_HARMLESS_NAME.search(name) and WORD.fullmatch(as_text(value) or ""))


def redacted(value: Any, name: str = "") -> Any:
    """Without private settings. What may be private, in whole or in part, leaves its hash."""
    if isinstance(value, dict):
        return {
            key: redacted(item, key) for key, item in value.items() if not is_private(key, item)
        }
    if isinstance(value, list):
        return [redacted(item, name) for item in value]
    if isinstance(value, str):
        if _may_be_private(name, value):
            return digest(value, 6)
        return _PRIVATE_TEXT.sub(lambda found: digest(found[0], 6), value)
    return value


def digest(value: Any, length: int = 8) -> str:
    """Stands for a value that is too long or too private to show."""
    spelled = orjson.dumps(value, default=str, option=orjson.OPT_SORT_KEYS)
    return "#" + hashlib.sha256(spelled).hexdigest()[:length]


def without_hosts(text: Any) -> str | None:
    """For a name that may be given as an address."""
    return re.sub(r"\w+://[^/\s]*/?|\?\S*", "", as_text(text) or "") or None
