"""What a worded comparison is made of. Every string is plain text."""

from dataclasses import dataclass
from typing import Literal

Tone = Literal["good", "bad", "warning", "plain"]


@dataclass(frozen=True)
class Table:
    rows: list[tuple[str, ...]]
    head: tuple[str, ...]
    needs_head: bool = True  # False if the rows explain themselves.


@dataclass(frozen=True)
class Command:
    text: str


Line = str | Table | Command


@dataclass(frozen=True)
class Block:
    label: str
    lines: list[Line]
    tone: Tone = "plain"


@dataclass(frozen=True)
class Digest:
    verdict: str
    tone: Tone
    caution: str | None
    blocks: list[Block]
    is_simulated: bool
