"""What to write in place of a field that no record has."""

from difflib import get_close_matches

from rolecall.formats.config.expressions import names_in
from rolecall.formats.config.fields import is_plain
from rolecall.formats.config.logs import Log
from rolecall.formats.config.sources import CELL, placeholders


def list_of(log: Log, key: str) -> str:
    """The list whose items the key reads, if any."""
    section, is_inside, _ = key.partition(".")
    return section if is_inside and section in dict(log.lists()) else ""


def missing_field(log: Log, key: str, field: str, names: list[str]) -> str:
    """`names` are the fields that the records do have."""
    if section := list_of(log, key):
        prefix = f"{getattr(log, section).source}[]."
        names = [name.removeprefix(prefix) for name in names if name.startswith(prefix)]
    known = {step for name in names for step in name.replace("[]", "").split(".")}
    unknown = [] if is_plain(field) else [name for name in names_in(field) if name not in known]
    if unknown:
        return f"`{field}`, but no record has `{unknown[0]}`: {_advice(log, '', unknown[0], names)}"
    names = [name for name in names if section or "[]." not in name]
    names += list(dict.fromkeys(name.rpartition(".")[0] for name in names if "." in name))
    return f"`{field}`, which no record has: {_advice(log, key, field, names)}"


def _advice(log: Log, key: str, field: str, names: list[str]) -> str:
    if field in names:
        is_list = key in dict(log.lists())
        return "it is there, but is not a list" if is_list else "it is there, but for no run"
    if field in placeholders(" ".join((*log.files, log.records or ""))):
        return f'it is a part of the path, which a list joins to a field: `["{{{field}}}", _key]`'
    near = [name for name in names if name.endswith(f".{field}")]
    if near := near or get_close_matches(field, names, n=1, cutoff=0.7):
        return f"did you mean `{near[0]}`"
    advice = f"the fields are {', '.join(names[:20]) or 'not known'}"
    if not key:
        return f"{advice}; in an expression, text goes in 'quotes', and true in `backticks`"
    if key in (*CELL, "domain", "evaluator"):
        return f"for a constant write `{key}: {{value: {field}}}`; {advice}"
    return advice
