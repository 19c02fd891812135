"""A compiled project, as data."""

import re
import zlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from rolecall.common.errors import RolecallError

CTE_PREFIX = "__dbt__cte__"  # How dbt names an ephemeral model.
# What the macro `union_format` appends to an entity of the contract.
_BRANCH = re.compile(
    r"/\* begin format (\w+) \*/(?:(?!/\* begin format ).)*?/\* end format \1 \*/", re.S
)
_MARK = re.compile(r"/\* (?:begin|end) format ")
_SETTING = re.compile(r"\s*(re)?set [^;]*")  # A hook that writes no rows.


@dataclass(frozen=True)
class Step:
    """A stored model, a seed or a data test."""

    name: str
    kind: str  # table, view, test, or seed for whatever has its rows in the template
    relation: str = ""
    sql: str = ""  # The model's query, or the test's failing rows.
    description: str = ""
    parents: list[str] = field(default_factory=list)  # Steps, looking through ephemeral models.
    format: str | None = None  # The format whose folder it lies in.
    before: list[str] = field(default_factory=list)  # Hooks.
    after: list[str] = field(default_factory=list)
    # For a test, dbt's statement: the number of failures, whether to warn, whether to fail.
    verdict: str = ""
    only_warns: str = "false"  # What to select, once the test has failed, to see whether it may.
    # The ways in which `sql` can give rows: each lists tables, and probes of single tables, that
    # must all have some.
    needs: list[list[str]] = field(default_factory=lambda: [[]])

    @property
    def insert(self) -> str:
        return f"insert into {self.relation} by name (\n{self.sql}\n)"

    @property
    def hooks(self) -> list[str]:
        return self.before + self.after

    @property
    def has_writing_hook(self) -> bool:
        return not all(map(_SETTING.fullmatch, self.hooks))

    def gives_nothing(
        self, empty: set[str], finds_nothing: Callable[[str], bool] = lambda _: False
    ) -> bool:
        """Whether it is proven to write no rows, given that these tables have none.

        `finds_nothing` runs a probe, and is asked only where the tables alone prove nothing.
        """
        return not self.has_writing_hook and all(
            empty.intersection(way)
            or any(finds_nothing(need) for need in way if need.startswith("SELECT "))
            for way in self.needs
        )

    def reads(self, model: "PerPart") -> bool:
        return model.cte in self.sql and bool(re.search(rf"{model.cte}\b", self.sql))

    def reading(self, queries: Mapping["PerPart", str]) -> "Step":
        """The model, with each of its ephemeral parents that `queries` has replaced."""
        sql = self.sql
        for model in filter(self.reads, queries):
            before, opening, rest = sql.partition(f"{model.cte} as (")
            space, body, after = rest.partition(model.sql)
            if space.strip() or not body or not after.lstrip().startswith(")"):
                raise self._not_as_expected(f"the query of {model.name}")
            sql = f"{before}{opening}{queries[model]}{after}"
        return replace(self, sql=sql)

    def without(self, formats: Collection[str]) -> "Step":
        """The model, less the branches of formats that have no rows, which are slow to plan."""
        if not (marks := _MARK.findall(self.sql)):
            return self
        sql, n_branches = _BRANCH.subn(lambda cut: "" if cut[1] in formats else cut[0], self.sql)
        if len(marks) != 2 * n_branches:
            raise self._not_as_expected("each format between its two marks")
        return replace(self, sql=sql)

    def _not_as_expected(self, what: str) -> RolecallError:
        return RolecallError(
            f"The compiled SQL of {self.name} does not have {what}, so only `dbt build` can run it."
        )


@dataclass(frozen=True)
class PerPart:
    """An ephemeral model that can be run on each landed part alone."""

    name: str
    table: str  # The landing table that it reads.
    sql: str  # As it stands, word for word, in the SQL of the steps that read it.

    @property
    def cte(self) -> str:
        return f"{CTE_PREFIX}{self.name}"

    @property
    def has_text(self) -> bool:
        """Whether it scans messages, and so notes the file in which their text lies."""
        return "rolecall_part_file" in self.sql


@dataclass(frozen=True)
class Plan:
    steps: list[Step]  # Parents first.
    # Two compressed copies of a warehouse with the seeds and functions, and every other table
    # typed, described and empty. Each table with a row takes a block, so DuckDB's usual blocks
    # would make 30 MB of a few runs; but small ones slow the writing of much text.
    small_template: bytes = field(repr=False)
    usual_template: bytes = field(repr=False)
    per_part: list[PerPart] = field(default_factory=list)

    def write_template(self, path: Path, *, is_small: bool) -> None:
        path.write_bytes(zlib.decompress(self.small_template if is_small else self.usual_template))

    def needed_for(self, names: Collection[str]) -> "Plan":
        """The part that makes these tables. The others stay empty."""
        needed = set(names)
        if unknown := needed - {step.name for step in self.steps}:
            raise KeyError(f"no stored model is called {min(unknown)}")
        for step in reversed(self.steps):
            if step.name in needed:
                needed.update(step.parents)
        return replace(self, steps=[step for step in self.steps if step.name in needed])
