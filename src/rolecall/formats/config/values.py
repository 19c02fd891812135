"""Where a mapped value comes from, and the rules that read one."""

import operator
import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, FiniteFloat, model_validator

from rolecall.formats.config.fields import as_text, comparable
from rolecall.formats.config.model import Section, one_or_more

# What a draft has where the logs do not say.
FILL_IN = "FILL_IN"

Scalar = bool | int | float | str
Scalars = Annotated[tuple[Scalar | None, ...], BeforeValidator(one_or_more)]


def _ordered(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] >= ends[1]:
        raise ValueError("give the lowest value and then the highest, as in [1, 10]")
    return ends


Range = Annotated[tuple[FiniteFloat, FiniteFloat], AfterValidator(_ordered)]


def _check_pattern(pattern: str) -> str:
    if "\b" in pattern:
        raise ValueError("between double quotes, \\b is a backspace; use 'single quotes'")
    try:
        re.compile(pattern)
    except (re.error, OverflowError) as error:
        raise ValueError(f"{pattern} is not a regular expression: {error}") from None
    return pattern


Pattern = Annotated[str, Field(min_length=1), AfterValidator(_check_pattern)]

# The fails that go without saying, by the pass that they are the opposite of.
OPPOSITES: dict[str, tuple[Scalar, ...]] = {
    "true": (False,),
    "false": (True,),
    "1": (0,),
    "1.0": (0,),
    "c": ("I",),
    "yes": ("no",),
    "y": ("n",),
    "pass": ("fail",),
    "passed": ("failed",),
    "correct": ("incorrect", "wrong"),
    "success": ("failure", "failed", "fail"),
    "solved": ("unsolved",),
    "resolved": ("unresolved",),
}


class Value(Section):
    """A field of the record, a constant, or a `{name}` in the file's path."""

    field: str | None = Field(default=None, min_length=1)
    value: Scalar | None = None
    path: str | None = None
    match: Pattern | None = None  # Only the part of it that this pattern captures.

    def reads_as(self, other: "Value") -> bool:
        return self.field is not None and (self.field, self.match) == (other.field, other.match)

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, given: Any) -> Any:
        if isinstance(given, str):
            placeholder = re.fullmatch(r"\{(\w+)\}", given)
            return {"path": placeholder[1]} if placeholder else {"field": given}
        if isinstance(given, list | tuple) and "parts" in cls.model_fields:
            return {"parts": given}
        if isinstance(given, bool | int | float):
            return {"value": given}
        # Without quotes, YAML reads `{trial}` as a key that has no value.
        is_bare = isinstance(given, dict) and list(given.values()) == [None]
        return {"path": next(iter(given))} if is_bare else given

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if [self.field, self.value, self.path].count(None) != 2 + bool(getattr(self, "parts", ())):
            raise ValueError("give exactly one of `field`, `value` (a constant) and `path`")
        if self.value == FILL_IN:
            raise ValueError(f"replace {FILL_IN} with a name")
        return self


class Name(Value):
    """A value, or a list of them that are joined with slashes."""

    parts: tuple[Value, ...] = ()


class Measure(Value):
    """A number that rates a run."""

    range: Range | None = None
    lower_is_better: bool | None = None  # If it is not said, `int_measures` decides.
    trusted: Value | None = None

    @property
    def may_be_large(self) -> bool:
        """Whether 1.500 in a table could mean one and a half thousand."""
        return not self.range or max(map(abs, self.range)) >= 1000


class Score(Value):
    """A value, and the rule that makes it a pass or a fail. By default: true or 1, false or 0."""

    passes: Scalars = Field(default=(), alias="pass")
    fails: Scalars = Field(default=(), alias="fail")
    otherwise: Literal["ungraded", "fail"] = "ungraded"
    at_least: FiniteFloat | None = None
    above: FiniteFloat | None = None
    at_most: FiniteFloat | None = None
    below: FiniteFloat | None = None
    range: Range | None = None

    @property
    def has_rule(self) -> bool:
        return bool(self.passes or self.fails or self.has_threshold or self.otherwise == "fail")

    @property
    def has_threshold(self) -> bool:
        return any(x is not None for x in (self.at_least, self.above, self.at_most, self.below))

    def as_measure(self) -> Measure | None:
        """The number under a threshold, if it has a better and a worse direction."""
        has_floor = self.at_least is not None or self.above is not None
        has_ceiling = self.at_most is not None or self.below is not None
        if has_floor == has_ceiling or not self.field:
            return None
        return Measure(
            field=self.field, match=self.match, range=self.range, lower_is_better=has_ceiling
        )

    @property
    def pass_values(self) -> tuple[Scalar | None, ...]:
        return self.passes or (True,)

    @property
    def fail_values(self) -> tuple[Scalar | None, ...]:
        opposites = (OPPOSITES.get(str(value).lower(), ()) for value in self.pass_values)
        return self.fails or tuple(value for values in opposites for value in values)

    @model_validator(mode="after")
    def _has_one_rule(self) -> Self:
        if self.has_threshold and (self.passes or self.fails):
            raise ValueError("give either `pass` and `fail` or a threshold, not both")
        if self.range and not self.has_threshold:
            raise ValueError("`range` needs a threshold; for a number alone, use `scores`")
        if None in (*self.passes, *self.fails):
            raise ValueError("a missing score is always ungraded; take null out of the list")
        if not self.fail_values and self.otherwise != "fail":
            raise ValueError(
                "say which values fail, with `fail: [...]`, or add `otherwise: fail` if all "
                "other values do"
            )
        passing = {str(value).lower() for value in self.pass_values}
        if both := [value for value in self.fail_values if str(value).lower() in passing]:
            raise ValueError(f"{both[0]!r} cannot be both a pass and a fail")
        return self


class Condition(Value):
    """Holds if the value is one of `is`, or none of `is_not`; with neither, if it is set."""

    one_of: Scalars = Field(default=(), alias="is")
    none_of: Scalars = Field(default=(), alias="is_not")
    cause: str | None = None

    @model_validator(mode="after")
    def _has_one_test(self) -> Self:
        if self.one_of and self.none_of:
            raise ValueError("give either `is` or `is_not`, not both")
        return self


# Numbers other than 0 and 1 are strays, and leave their runs ungraded, until there are more.
MAX_STRAY_SHARE = 0.2
MAX_STRAY_VALUES = 4

_COMPARISONS = {
    "at_least": operator.ge,
    "above": operator.gt,
    "at_most": operator.le,
    "below": operator.lt,
}


def grader(score: Score) -> Callable[[Any], int | None]:
    """A function from a logged score to 1, 0, or None if it is neither a pass nor a fail."""
    grades = dict.fromkeys(map(comparable, score.fail_values), 0)
    grades |= dict.fromkeys(map(comparable, score.pass_values), 1)
    otherwise = 0 if score.otherwise == "fail" else None
    limits = [
        (compare, Decimal(str(limit)))
        for name, compare in _COMPARISONS.items()
        if (limit := getattr(score, name)) is not None
    ]

    def grade(logged: Any) -> int | None:
        value = comparable(logged)
        if value is None:
            return None
        if not limits:
            return grades.get(value, otherwise)
        if not isinstance(value, Decimal):
            return otherwise
        if score.range and not score.range[0] <= float(value) <= score.range[1]:
            return None
        return int(all(compare(value, limit) for compare, limit in limits))

    return grade


def cause_finder(condition: Condition) -> Callable[[Any], str | None]:
    """A function from a logged value to why its run is ungraded, if the condition holds."""
    listed = set(map(comparable, condition.one_of or condition.none_of or (None, False, [], {})))
    name = condition.field or "ungraded"

    def cause(logged: Any) -> str | None:
        value = comparable(logged)
        if (value in listed) != bool(condition.one_of):
            return None
        if condition.cause or value is None:
            return condition.cause or f"no {name}"
        return f"{name} = {as_text(logged)}" if condition.one_of else name

    return cause


def scale_of(logged: Counter[str]) -> tuple[Decimal, Decimal] | None:
    """The lowest and the highest score, if there is more to them than 0, 1 and a few strays."""
    counts: Counter[Decimal] = Counter()
    for text, count in logged.items():
        if isinstance(value := comparable(text), Decimal):
            counts[value] += count
    others = {value for value in counts if value not in (0, 1)}
    if len(negatives := {value for value in others if value < 0}) == 1:
        others -= negatives  # The mark of a grader that failed, and ungraded is right for that.
    n_others = sum(counts[value] for value in others)
    is_common = n_others > MAX_STRAY_SHARE * counts.total() and n_others > (2 if 0 in counts else 1)
    return (min(counts), max(counts)) if is_common or len(others) > MAX_STRAY_VALUES else None
