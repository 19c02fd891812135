"""Sorts rows and other items into groups."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

T = TypeVar("T")


def key(row: Mapping[str, Any], columns: Iterable[str]) -> tuple[Any, ...]:
    return tuple(row.get(column) for column in columns)


def keyed(items: Iterable[T], by: str | Sequence[str] | Callable[[T], Any]) -> dict[Any, list[T]]:
    """By a column, several columns or a function, in order of first appearance.

    A key that no item has gives an empty list.
    """
    groups = defaultdict(list)
    item: Any
    for item in items:
        own = by(item) if callable(by) else item.get(by) if isinstance(by, str) else key(item, by)
        groups[own].append(item)
    return groups


def grouped(items: Iterable[T], by: str | Sequence[str] | Callable[[T], Any]) -> list[list[T]]:
    return list(keyed(items, by).values())
