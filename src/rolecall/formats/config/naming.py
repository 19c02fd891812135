"""The keys under a tool's name, such as `harbor: {benchmark: {value: shell}}`."""

from typing import Any, Self

from pydantic import Field, computed_field, model_validator

from rolecall.formats.config.model import Section
from rolecall.formats.config.reviews import Reviewed
from rolecall.formats.config.sources import check_pattern, compile_pattern, placeholders
from rolecall.formats.config.values import Score, Value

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

    def of(self, logged: dict[str, Any]) -> str | None:
        source, text = self._given[0]
        if source in ("value", "arg"):
            return text if source == "value" else logged["arguments"].get(text) or None
        found = compile_pattern(text).fullmatch(logged[source] or "")
        return (found and found[1]) if text else logged[source] or None


class TrustedScore(Section):
    trusted: Value


class Naming(Reviewed):
    collection: Label | None = None
    benchmark: Label | None = None
    actor: Label | None = None
    arm: Label | None = None
    scores: dict[str, TrustedScore] = Field(default_factory=dict)

    def names(self, logged: dict[str, Any]) -> tuple[dict[str, Any], str]:
        """What the rules call the parts of a launch's cell, and the parts that they do not fit."""
        rules = {part: rule for part, rule in self if isinstance(rule, Label)}
        names = {part: rule.of(logged) for part, rule in rules.items()}
        unmatched = " and ".join(part for part, name in names.items() if not name)
        # A folder that names the arm, say, is not a collection as well.
        by_path = (names[part] for part, rule in rules.items() if rule.path is not None)
        if not names.get("collection") and logged["path"].partition("/")[0] in by_path:
            names["collection"] = "default"
        return names, unmatched

    @computed_field
    def trusted_scores(self) -> list[dict[str, Any]]:
        """For SQL. A trusted value that reads no table is another of the tool's own scores."""
        return [
            {
                "score_name": score,
                "field": value.field,
                "at_least": getattr(value, "at_least", None),
            }
            for _, score, value in self.trusted_values()
            if not self.table_of(value)
        ]

    @model_validator(mode="after")
    def _reads_what_a_tool_has(self) -> Self:
        for key, value, table in self.review_values():
            is_plain = value.field and value.model_fields_set <= {"field", "at_least"}
            if not table and not (is_plain and key.endswith("trusted")):
                hint = (
                    ", or name a score, with at most `at_least`" if isinstance(value, Score) else ""
                )
                raise ValueError(f"`{key}` reads no side table; add one under `join`{hint}")
        if unread := list(self.own_tables()):
            raise ValueError(f"nothing reads `join.{unread[0]}`; add `trusted: {unread[0]}.COLUMN`")
        return self
