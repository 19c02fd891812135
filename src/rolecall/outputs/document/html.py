"""A document as HTML: a fragment for a notebook, or a page that works offline."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rolecall.common.terminal import counted, visible, visible_lines
from rolecall.outputs import numbers
from rolecall.outputs.document.model import Block

MAX_NAME = 200  # Characters. A runaway field of a log must not bury the page.
MAX_PROSE = 2000
MAX_UNBROKEN = 16


def render(blocks: Sequence[Block]) -> str:
    return fill("fragment", blocks=blocks)


def fill(template: str, **values: object) -> str:
    """One of `outputs/templates`. A page extends `page.html.jinja`."""
    return _environment().get_template(f"{template}.html.jinja").render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("rolecall.outputs"),
        autoescape=True,
        # Escaping lets control and direction characters through.
        finalize=lambda value: value if isinstance(value, Markup) else visible(value, MAX_NAME),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "breakable": _breakable,
        "counted": counted,
        "kind": lambda block: type(block).__name__,
        "number": numbers.count,
        "percent": "{:.2%}".format,
        "prose": _prose,
        "svg": _svg,
        "typeset": _typeset,
        "whole": lambda text: Markup.escape(visible_lines(text)),
    }
    return environment


def _breakable(name: str) -> Markup:
    """A long name may wrap after an underscore, in preference to the middle of a word."""
    text = Markup.escape(visible(name, MAX_NAME))
    return text.replace("_", Markup("_<wbr>")) if len(name) > MAX_UNBROKEN else text


def _prose(text: str) -> Markup:
    parts = re.split(r"`([^`]+)`", visible(text, MAX_PROSE))
    return Markup().join(
        Markup("<code>{}</code>").format(part) if i % 2 else part for i, part in enumerate(parts)
    )


def _typeset(figures: str) -> str:
    if figures == numbers.UNKNOWN:
        return "\N{EN DASH}"
    unbroken = re.sub(r"\b([np]) ([=<]) ", "\\1\N{NO-BREAK SPACE}\\2\N{NO-BREAK SPACE}", figures)
    return numbers.MINUS.sub("\N{MINUS SIGN}", unbroken)


def _svg(chart: dict[str, Any]) -> Markup:
    import vl_convert

    return Markup(vl_convert.vegalite_to_svg(chart, allowed_base_urls=[]))
