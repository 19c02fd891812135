"""Where records come from: the files of an entry of `logs`, or of one of its side tables."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rolecall.formats.config.fields import is_plain
from rolecall.formats.config.model import Section, one_or_more
from rolecall.formats.config.values import Name, Value

_TOKEN = re.compile(r"(\*\*/|\*\*|\*|\?|\{\w+\})")
_WILDCARDS = {"**/": "(?:.+/)?", "**": ".+", "*": "[^/]*", "?": "[^/]"}


def placeholders(pattern: str) -> list[str]:
    return re.findall(r"\{(\w+)\}", pattern)


@cache
def compile_pattern(pattern: str) -> re.Pattern[str]:
    """A glob in which `{name}` keeps a part of the path.

    Brackets stand for themselves, and a `{name}` takes as much as it can.
    """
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


Patterns = Annotated[
    tuple[Annotated[str, AfterValidator(check_pattern)], ...], BeforeValidator(one_or_more)
]


def _check_encoding(name: str) -> str:
    try:
        " ".encode(name)
    except LookupError:
        raise ValueError(f"{name} is no text encoding; try cp1252, latin-1 or gbk") from None
    return name


Encoding = Annotated[str, AfterValidator(_check_encoding)]

CELL = ("collection", "benchmark", "actor", "arm")
COUNTERS = ("repeat", "attempt", "retry")
# The keys that say which run, and which part of it, a record is.
IDENTITY = (*CELL, "problem", *COUNTERS)
EFFORT = ("input_tokens", "output_tokens", "cost_usd", "wall_time_s")

# A level of `records` that is only there to be passed through.
UNNAMED = "_"


class Mapped(Section):
    def values(self) -> Iterator[tuple[str, Value]]:
        return ((name, given) for name, given in self if isinstance(given, Value))


class Source(Mapped):
    files: Patterns = Field(("**",), min_length=1)
    exclude: Patterns = ()
    format: Literal["json", "csv", "parquet"] | None = None
    encoding: Encoding | None = None
    records: str | None = None

    def all_values(self) -> Iterator[tuple[str, Value]]:
        """Every value, under the key that errors call it by."""
        for key, value in self.values():
            if isinstance(value, Name) and value.parts:
                yield from ((f"{key}[{n}]", part) for n, part in enumerate(value.parts))
            else:
                yield key, value

    def required_values(self) -> list[Value]:
        return [value for _, value in self.all_values()]

    def required_columns(self) -> list[str]:
        """Those by which a table's header is known."""
        fields = (value.field or "." for value in self.required_values())
        return [name for name in fields if is_plain(name) and "." not in name and name != "_key"]

    @cached_property
    def reads_position(self) -> bool:
        return any(re.search(r"\b_key\b", value.field or "") for _, value in self.all_values())

    @model_validator(mode="before")
    @classmethod
    def _imply_keys(cls, given: Any) -> Any:
        """`{arm}` in a pattern needs no `arm:` key."""
        if not isinstance(given, dict):
            return given
        names = set(placeholders(f"{given.get('files')} {given.get('records')}"))
        names &= {*IDENTITY, "domain"} & cls.model_fields.keys()
        return {name: {"path": name} for name in sorted(names)} | given

    @model_validator(mode="after")
    def _uses_its_placeholders(self) -> Self:
        used = {value.path: key for key, value in self.all_values() if value.path}
        levels = [name for name in placeholders(self.records or "") if name != UNNAMED]
        for pattern in self.files:
            names = placeholders(pattern)
            if twice := [name for name in levels if [*names, *levels].count(name) > 1]:
                raise ValueError(f"{{{twice[0]}}} stands for two things; rename it in `records`")
            if absent := [name for name in used if name not in (*names, *levels)]:
                raise ValueError(
                    f"`{used[absent[0]]}` reads {{{absent[0]}}} from the path, but the pattern "
                    f"{pattern} has no such part; add it to `files`"
                )
        if not isinstance(self, Join):  # Its section checks that, as a review may read one too.
            self.require_placeholders_read()
        return self

    def require_placeholders_read(self, elsewhere: Iterable[Value] = ()) -> None:
        used = {value.path for value in (*dict(self.all_values()).values(), *elsewhere)}
        places = [("files", "*", name) for name in placeholders(" ".join(self.files))]
        places += [("records", "{_}", name) for name in placeholders(self.records or "")]
        for key, blank, name in places:
            if name not in used and (key, name) != ("records", UNNAMED):
                raise ValueError(
                    f"nothing reads {{{name}}} in `{key}`, so its values would be pooled; add "
                    f"a key such as `arm: {{path: {name}}}`, or write {blank} in its place"
                )


class Join(Source):
    """A side table. Its keys say where a row has each part of the identity of its runs."""

    files: Patterns = Field(min_length=1)
    trajectory_id: Value | None = None
    problem: Name | None = None
    run_id: Value | None = None
    collection: Value | None = None
    benchmark: Name | None = None
    actor: Name | None = None
    arm: Name | None = None
    repeat: Name | None = None
    attempt: Value | None = None
    retry: Value | None = None

    @property
    def is_of_problems(self) -> bool:
        return {key for key, _ in self.values()} <= {"problem", "benchmark"}

    @model_validator(mode="after")
    def _has_a_key(self) -> Self:
        if not any(self.values()):
            raise ValueError("say which runs a row is about, with a key such as `problem: id`")
        return self
