"""A tool's settings as names and values that tell set-ups apart, and give no secret away."""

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
# These change between launches of one set-up, so not even their hash is kept.
_SECRET_NAME = re.compile(
    r"(key|secret|password|passwd|credential|(?<![a-z])port)s?(?![a-z])", re.IGNORECASE
)
# The same, unless the value is a number or a flag, as that of `token_budget` is.
_PRIVATE_NAME = re.compile(
    r"(?<![a-z])(token|pass|pwd?|auth|authorization|cookies?|headers?|url|uri|host|hostname|server"
    r"|address|ip|endpoint|proxy|username|organization|project)(?![a-z])"
    r"|(access|auth|api)token|base_?url|api_?base|^user$",
    re.IGNORECASE,
)
_NUMBER_OR_FLAG = re.compile(r"-?\d{1,9}(\.\d+)?(e-?\d+)?x?|true|false", re.IGNORECASE)
_WORD = re.compile(r"[A-Za-z_]{1,20}\d{0,2}")
_PUBLIC_NAME = re.compile(r"(model|model_name|version|backend|provider|grader|simulated_user)$")


def outline_settings(*groups: Any) -> list[Fields]:
    """Those that are set, by name. A later group overrides an earlier one."""
    named = {name: text for group in groups for name, text in _flatten(as_object(group), "")}
    return [{"name": name, "value": value} for name, value in sorted(named.items())]


def digest(value: Any) -> str:
    """Stands for a value that is too long or too private to show."""
    spelled = orjson.dumps(value, default=str, option=orjson.OPT_SORT_KEYS)
    return "#" + hashlib.sha256(spelled).hexdigest()[:8]


def without_hosts(text: Any) -> str | None:
    """For a name that may be given as an address."""
    return re.sub(r"\w+://[^/\s]*/?|\?\S*", "", as_text(text) or "") or None


def _flatten(settings: Fields, prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        text = as_text(int(value) if isinstance(value, float) and value.is_integer() else value)
        if not text or value == [] or _is_private(key, text):
            continue
        name = prefix + key
        if isinstance(value, dict):
            yield from _flatten(value, f"{name}.")
        else:
            yield SYNONYMS.get(name, name), text if _can_be_shown(name, text) else digest(text)


def _is_private(key: str, text: str) -> bool:
    if _SECRET_NAME.search(key) or "://" in key or re.match(r"\w+://", text):
        return True
    return bool(_PRIVATE_NAME.search(key)) and not _NUMBER_OR_FLAG.fullmatch(text)


def _can_be_shown(name: str, text: str) -> bool:
    if "env" in name.split("."):
        return False
    is_public = _PUBLIC_NAME.search(name) and re.fullmatch(r"[\w./@+-]{1,60}", text)
    return bool(is_public or _NUMBER_OR_FLAG.fullmatch(text) or _WORD.fullmatch(text))
