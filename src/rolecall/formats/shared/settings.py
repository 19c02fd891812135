"""A tool's settings as names and values that tell set-ups apart, and give no secret away.

The one filter for keys, accounts and addresses is here, and serves every format.
"""

import hashlib
import re
from collections.abc import Iterator
from typing import Any

import orjson

from rolecall.formats.shared.shapes import as_name, as_object, as_text
from rolecall.intake.records import Fields

# The names that conditions have in every format.
SYNONYMS = {
    **dict.fromkeys(("max_turns", "max_steps", "max_episodes", "max_iterations"), "step_limit"),
    **dict.fromkeys(
        ("max_gen_toks", "max_new_tokens", "max_output_tokens", "max_completion_tokens"),
        "max_tokens",
    ),
    "wall_time_limit_seconds": "time_limit",
}
# Where a launch wrote, how fast it ran, and what it drew at random.
_INCIDENTAL_NAME = re.compile(
    r"(^|_)(seed|dir|folder|output_path|concurrent|concurrency|workers|cache|log|logs|verbose)($|_)"
    r"|retry|retries|schema_version"
)
_OWN_NAME = re.compile(
    r"(^|\.)(env|model_info)\.|(^|[._])(model|model_name|provider|backend|version|retries|seed)$"
    r"|^(request_)?timeout$|^drop_params$"
)
_PUBLIC_NAME = re.compile(r"(model|model_name|version|backend|provider|grader|simulated_user)$")
_NUMBER_OR_FLAG = re.compile(r"-?\d{1,9}(\.\d+)?(e-?\d+)?x?|true|false", re.IGNORECASE)
_VERSION = re.compile(r"[\d.]{1,20}")  # With four parts, it looks like an address.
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
    r"(?<![a-z])((sort|answer|input|output|target|label|text|question|group|score|prompt|template"
    r"|task|solver)_keys?|type|mode|style|format|strategy|criteria|method)$",
    re.IGNORECASE,
)
_PRIVATE_TEXT = re.compile(
    r"\b[a-z][a-z0-9+]{1,15}://\S+|\b\d{1,3}(\.\d{1,3}){3}\b|\bBearer \S+|\b[\w.-]{1,200}:\d{4,5}\b"
    r"|\b[\w.-]{1,200}\.(internal|local|corp|lan)\b|\b(sk-|hf_|gh[pos]_|AKIA|AIza)[\w-]{8,}"
)


def setup(*named: Any, rest: Any = None, conditions: str = "", own: str = "") -> list[Fields]:
    """A launch's settings. The `named` groups name its arm; the `rest` do where those agree.

    Two patterns match names. `conditions` belong to the benchmark, so a difference in them is
    always reported. `own` settings belong to the model, so two models may well differ in them.
    """
    settings: dict[str, Fields] = {}
    for tier, groups in ((2, [rest]), (1, named)):  # A later group overrides an earlier one.
        flat = {name: text for group in groups for name, text in _flatten(as_object(group), "")}
        for name, value in sorted(flat.items()):
            settings[name] = {"name": name, "value": value, "tier": tier}
    for name, row in settings.items():
        if re.fullmatch(conditions, name):
            row["kind"] = "condition"
        elif re.fullmatch(own, name) or _OWN_NAME.search(name):
            row["kind"] = "own"
    return list(settings.values())


def all_but(config: Any, *names: str) -> Fields:
    """A configuration without those names at any depth, and without what is known not to matter.

    What is switched off is left out too, so that a new version's new options change nothing.
    """
    kept = {}
    for name, value in as_object(config).items():
        if name in names or _INCIDENTAL_NAME.search(name) or value in (False, "auto", "default"):
            continue
        if isinstance(value, dict):
            value = all_but(value, *names)
        elif isinstance(value, str) and name.endswith(("path", "file")):
            value = re.split(r"[/\\]", value)[-1]  # Where it lay on that machine does not matter.
        if value not in (None, {}, []):
            kept[name] = value
    return kept


def _flatten(settings: Fields, prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        text = as_name(value)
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
    if _NUMBER_OR_FLAG.fullmatch(text) or (name.endswith("version") and _VERSION.fullmatch(text)):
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
