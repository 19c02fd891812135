"""File patterns: globs in which `{name}` keeps a part of the path."""

import re
from functools import cache

_TOKEN = re.compile(r"(\*\*/|\*\*|\*|\?|\{\w+\})")
_WILDCARDS = {"**/": "(?:.+/)?", "**": ".+", "*": "[^/]*", "?": "[^/]"}


def placeholders(pattern: str) -> list[str]:
    return re.findall(r"\{(\w+)\}", pattern)


@cache
def compile_pattern(pattern: str) -> re.Pattern[str]:
    """Brackets stand for themselves, and a `{name}` takes as much as it can."""
    parts, named = [], set()
    for position, token in enumerate(_TOKEN.split(pattern.removeprefix("./"))):
        if position % 2 == 0:
            parts.append(re.escape(token))
        elif token in _WILDCARDS:
            parts.append(_WILDCARDS[token])
        else:
            name = token[1:-1]
            parts.append(f"(?P={name})" if name in named else f"(?P<{name}>[^/]+)")
            named.add(name)
    return re.compile("".join(parts), re.DOTALL)


def check_pattern(pattern: str) -> str:
    if pattern.startswith(("/", "../", "~")):
        raise ValueError("a pattern is relative to the folder of logs, and stays inside it")
    if bad := [name for name in placeholders(pattern) if not name.isidentifier()]:
        raise ValueError(f"the name in {{{bad[0]}}} must start with a letter")
    return pattern
