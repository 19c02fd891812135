"""The keys for what a reviewer says of runs afterwards: trusted grades and annotations."""

import re
from collections.abc import Iterator
from typing import Any, Self

from pydantic import Field, model_validator

from rolecall.formats.config.expressions import outer_fields
from rolecall.formats.config.model import Config
from rolecall.formats.config.sources import Join, Mapped
from rolecall.formats.config.values import Score, Value


class Annotation(Mapped):
    source: str | None = Field(None, alias="list")  # The other keys then read its items.
    label: Value | None = None
    message: Value | None = None
    agent: Value | None = None
    note: Value | None = None
    by: Value | None = None

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, given: Any) -> Any:
        return {"label": given} if isinstance(given, str) else given


class Reviewed(Mapped):
    """A section of rolecall.yml that describes runs, and so can have reviews of them."""

    join: dict[str, Join] = Field(default_factory=dict)
    trusted: Score | None = None
    annotations: dict[str, Annotation] = Field(default_factory=dict)

    def values(self) -> Iterator[tuple[str, Value]]:
        return ((key, value) for key, value in super().values() if key != "trusted")

    def trusted_values(self) -> Iterator[tuple[str, str | None, Value]]:
        """Each with its key, and the name of its score unless it is the outcome's."""
        if self.trusted:
            yield "trusted", None, self.trusted
        for name, score in getattr(self, "scores", {}).items():
            if score.trusted:
                yield f"scores.{name}.trusted", name, score.trusted

    def annotation_values(self, name: str) -> dict[str, Value]:
        annotation = self.annotations[name]
        values = {"list": Value(field=annotation.source)} if annotation.source else {}
        return {
            f"annotations.{name}.{k}": v for k, v in (values | dict(annotation.values())).items()
        }

    def review_values(self) -> Iterator[tuple[str, Value, str | None]]:
        """Each with its key, and the side table that it is read from."""
        for key, _, value in self.trusted_values():
            yield key, value, self.table_of(value)
        for name in self.annotations:
            table = self.table_of_annotation(name)
            yield from ((key, value, table) for key, value in self.annotation_values(name).items())

    def run_values(self) -> Iterator[tuple[str, Value]]:
        """The values that make the run itself."""
        return iter(())

    def table_of(self, value: Value) -> str | None:
        """The name of the first side table that a value reads."""
        return next((name for name in self.join if _reads(value, name)), None)

    def table_of_annotation(self, name: str) -> str | None:
        values = list(self.annotation_values(name).values())
        own = values[:1] if self.annotations[name].source else values
        return next(filter(None, map(self.table_of, own)), None)

    def review_tables(self) -> dict[str, Join]:
        """Those that only reviews read. They may cover some runs, and have several rows for one."""
        reviewed = {table for _, _, table in self.review_values()}
        return {
            name: join
            for name, join in self.join.items()
            if name in reviewed and not any(_reads(value, name) for _, value in self.run_values())
        }

    def shared_tables(self) -> dict[str, Join]:
        """Those that SQL matches to the finished runs, in one way for every format."""
        return self.review_tables()

    def own_tables(self) -> dict[str, Join]:
        """Those that the format joins itself."""
        shared = self.shared_tables()
        return {name: join for name, join in self.join.items() if name not in shared}

    def require_alone(self, key: str, value: Value, table: str) -> None:
        """For a value that is read from each row of a table, where nothing else is at hand."""
        fields = (part.field for part in (value, *getattr(value, "parts", ())) if part.field)
        if others := {name for field in fields for name in outer_fields(field)} - {table}:
            raise ValueError(
                f"`{key}` is read from the table `{table}`, so it cannot also read `{min(others)}`"
            )

    @model_validator(mode="after")
    def _can_join_its_tables(self) -> Self:
        shared = self.shared_tables()
        for key, value, table in self.review_values():
            if table and table in shared and _reads(value, table):
                self.require_alone(key, value, table)
        for name, join in self.join.items():
            join.require_placeholders_read(v for _, v, of in self.review_values() if of == name)
            if not name.isidentifier():
                raise ValueError(f"`{name}` is read as a field, so name the table with one word")
            if join.trajectory_id and name not in shared:
                raise ValueError(
                    f"`join.{name}` is keyed on `trajectory_id`, so it serves `trusted` and "
                    f"`annotations` alone; read it there, as in `trusted: {name}.grade`"
                )
            if name in shared and (join.attempt or join.retry):
                raise ValueError(f"`join.{name}` is about whole runs; remove `attempt` and `retry`")
        return self


def reviewed_sections(config: Config) -> Iterator[tuple[str, str, Reviewed]]:
    """Each with its place in the file, and the `source_format` of its runs."""
    for key, section in config:
        if key == "logs":
            yield from ((f"logs[{number}]", "mapped", log) for number, log in enumerate(section))
        elif isinstance(section, Reviewed):
            yield key, "otel" if key == "spans" else key, section


def _reads(value: Value, table: str) -> bool:
    fields = " ".join(part.field or "" for part in (value, *getattr(value, "parts", ())))
    return bool(re.search(rf"(?<![\w.]){re.escape(table)}\.", fields))
