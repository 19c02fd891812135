"""The key `spans` of rolecall.yml, which says what spans do not: the problem, arm and verdict."""

from collections.abc import Callable, Iterator
from typing import Any, Self

from pydantic import Field, model_validator

from rolecall.formats.config import Config
from rolecall.formats.config.logs import BUILT_IN_MEASURES, LABELS, Labels, Log, Measures
from rolecall.formats.config.reviews import Reviewed
from rolecall.formats.config.sources import Source
from rolecall.formats.config.values import Name, Score, Value


class Spans(Source, Reviewed):
    """The keys mean what they do in an entry of `logs`. A field is an attribute's name."""

    problem: Name | None = None
    outcome: Score | None = None
    scores: Measures = Field(default_factory=dict)
    run_id: Value | None = None
    collection: Value | None = None
    benchmark: Name | None = None
    actor: Name | None = None
    arm: Name | None = None
    repeat: Name | None = None
    slices: Labels = Field(default_factory=dict)
    factors: Labels = Field(default_factory=dict)
    conditions: Labels = Field(default_factory=dict)
    cluster: Name | None = None
    question: Value | None = None

    def as_log(self) -> Log:
        """For the rules that it shares with one: those of scores, and of a file's collection."""
        shared = {key: getattr(self, key) for key in ("files", "exclude", "outcome", "scores")}
        return Log.model_construct(**shared)

    def named_values(self) -> Iterator[tuple[str, Value]]:
        yield from self.run_values()
        shared = self.shared_tables()
        yield from (
            (key, value) for key, value, table in self.review_values() if table not in shared
        )

    def run_values(self) -> Iterator[tuple[str, Value]]:
        yield from self.values()
        yield from ((f"scores.{name}", value) for name, value in self.as_log().measures().items())
        for key in LABELS:
            yield from ((f"{key}.{name}", value) for name, value in getattr(self, key).items())

    def all_values(self) -> Iterator[tuple[str, Value]]:
        yield from super().all_values()
        yield from self.named_values()

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.format or self.encoding or self.records:
            raise ValueError("spans need no `format`, `encoding` or `records`; remove it")
        if taken := [name for name in self.scores if name in BUILT_IN_MEASURES]:
            raise ValueError(f"`{taken[0]}` is a measure already; give the score another name")
        for key in ("run_id", "collection"):
            if getattr(self, key) and self.table_of(getattr(self, key)):
                raise ValueError(f"`{key}` cannot come from a table; name an attribute or a path")
        for name in self.annotations:
            if self.table_of_annotation(name) not in self.shared_tables():
                raise ValueError(
                    f"`annotations.{name}` must come from a table under `join` that gives only "
                    "annotations and trusted grades"
                )
        for name, join in self.own_tables().items():
            for key, _ in join.values():
                if key not in ("run_id", "collection") and not getattr(self, key, None):
                    raise ValueError(f"`join.{name}` is keyed on `{key}`; name that for the spans")
        return self

    def scores_of(self, logged: Callable[[str], str | None]) -> Iterator[dict[str, Any]]:
        under = self.outcome.as_measure() if self.outcome else None
        for place, (name, measure) in enumerate(self.as_log().measures().items()):
            yield {
                "name": name,
                "value": logged(f"scores.{name}"),
                "kind": "measure",
                "place": place,
                "range": measure.range,
                "lower_is_better": measure.lower_is_better,
                "decides_pass": bool(under and under.field == measure.field),
            }


class Options(Config):
    spans: Spans | None = Field(None, exclude=True)  # SQL has no use for it.
