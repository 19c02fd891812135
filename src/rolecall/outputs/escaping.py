"""Makes a string inert in each language that would otherwise act on it."""

import re

from rolecall.common.terminal import visible

# Apostrophes already in front count too, so that removing one always restores the text.
_FORMULA = re.compile(r"'*(?:[\t\r]|[\s\x00-\x1f]*[-=+@\uff0d\uff1d\uff0b\uff20])")
_SIGNED_NUMBER = re.compile(r"[-+](?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")

_MARKDOWN = re.compile(
    r"[\\`*\[\]<>|&~$@^{}]"
    r"|(?<![^\W_])_|_(?![^\W_])"  # An underscore inside a word starts no emphasis.
    r"|:(?=//)|(?<=www)\."  # GitHub links a bare address.
)

_LATEX = str.maketrans(
    {char: "\\" + char for char in "#$%&_{}"}
    # At the start of a row, the line break before it would take these as arguments.
    | {char: "{" + char + "}" for char in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
    }
)


def for_spreadsheet(text: str) -> str:
    """With an apostrophe in front if a spreadsheet would run it as a formula."""
    is_formula = _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text)
    return "'" + text if is_formula else text


def for_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", visible(text))


def for_latex(text: object) -> str:
    return re.sub(r"-(?=-)", "-{}", visible(text).translate(_LATEX))
