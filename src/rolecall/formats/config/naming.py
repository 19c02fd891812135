"""The keys that name the cells of a tool's logs, such as `harbor: {benchmark: {value: shell}}`."""

from typing import Any, Self

from pydantic import Field, model_serializer, model_validator

from rolecall.formats.config.model import Section
from rolecall.formats.config.patterns import check_pattern, compile_pattern, placeholders

# An empty pattern takes the whole text.
SHORTHANDS = {
    "task": {"task": ""},
    "model": {"model": ""},
    "solver": {"solver": ""},
    "folder": {"path": "**/{folder}/*"},
}


class Label(Section):
    """A constant, an argument or setting, or the `{name}` in a pattern for a logged name."""

    value: str | None = Field(None, min_length=1)
    arg: str | None = Field(None, min_length=1)
    task: str | None = None
    model: str | None = None
    solver: str | None = None
    path: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return given
        if isinstance(given, str) and given in SHORTHANDS:
            return SHORTHANDS[given]
        raise ValueError(
            f"write one of {', '.join(SHORTHANDS)}; or `{{value: {given}}}` for a constant, "
            f"or `{{arg: {given}}}` for an argument or setting"
        )

    @property
    def _given(self) -> list[tuple[str, str]]:
        return [(source, text) for source, text in self if text is not None]

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if len(self._given) != 1:
            raise ValueError(f"give exactly one of {', '.join(type(self).model_fields)}")
        source, text = self._given[0]
        if source not in ("value", "arg") and text and len(placeholders(check_pattern(text))) != 1:
            raise ValueError('mark the part to keep with one {name}, as in "alfworld_{arm}"')
        return self

    @model_serializer
    def _for_sql(self) -> dict[str, str]:
        source, text = self._given[0]
        if source in ("value", "arg"):
            return {"source": source, "text": text}
        return {"source": source, "text": f"^{compile_pattern(text).pattern if text else '(.*)'}$"}


class Naming(Section):
    collection: Label | None = None
    benchmark: Label | None = None
    actor: Label | None = None
    arm: Label | None = None
