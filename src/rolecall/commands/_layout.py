"""Ways of laying out text that the build and audit screens share."""

from rich.console import Console, RenderableType
from rich.text import Text


def print_trimmed(out: Console, block: RenderableType) -> None:
    """Print a table or an indented paragraph without the spaces that pad its lines."""
    for segments in out.render_lines(block, pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        out.print(line, soft_wrap=True)


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"
