"""Text from logs acts on no terminal, spreadsheet, Markdown renderer or TeX engine."""

import csv
import io
import json
import os
import pty
import re
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from rolecall.common.terminal import visible
from rolecall.outputs.document.latex import escaped as for_latex
from rolecall.outputs.text_formats import for_spreadsheet
from support.commands import rolecall
from support.hostile_logs import ARM, CANARY, CONTROLS, FORMULA, TEXTS

STEERING = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u202e]")
MESSAGES = "select text from messages where trajectory_key = 'p0|A|sim-wren' order by message_index"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["sql", MESSAGES], 0),
        (["sql", MESSAGES, "--format", "markdown"], 0),
        (["sql", MESSAGES, "--format", "json"], 0),
        (["sql", "pivot messages on text using count(*) group by role"], 0),
        (["sql", "select max(final_answer_held)::int from trajectories"], 1),
        (["show", f"p1|{ARM}|sim-wren"], 0),
        (["show", f"p1|{ARM}|sim-wren", "--full"], 0),
        (["export", "cells"], 0),
        (["export", "cells", "--format", "latex"], 0),
    ],
)
def test_no_escape_sequence_is_printed(hostile, arguments, status):
    printed = rolecall(hostile, *arguments, status=status).output_bytes.decode()
    assert "1b" in printed and not STEERING.search(printed)


def test_csv_on_a_terminal_is_escaped_too(hostile):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "rolecall", "sql", MESSAGES, "--format", "csv"]
    subprocess.run([*command, "--db", hostile.path], stdout=theirs, check=True)
    printed = os.read(ours, 4096).decode().replace("\r\n", "\n")
    os.close(ours), os.close(theirs)
    assert CANARY in printed and not STEERING.search(printed)


def read_csv(content):
    return list(csv.reader(io.StringIO(content.decode(), newline="")))


def test_csv_guards_formulas_and_changes_nothing_else(hostile):
    def texts(*options):
        result = rolecall(hostile, "sql", MESSAGES, "--format", "csv", *options)
        return [text for (text,) in read_csv(result.stdout_bytes)[1:]]

    assert texts() == ["'" + FORMULA, *TEXTS[1:]]
    assert texts("--raw") == TEXTS
    as_json = json.loads(rolecall(hostile, "sql", MESSAGES, "--format", "json").stdout)
    assert [row["text"] for row in as_json] == TEXTS


def test_no_exported_cell_is_a_formula(hostile, tmp_path):
    rolecall(hostile, "export", "--format", "csv", "--out", tmp_path)
    rows = [row for path in tmp_path.glob("*.csv") for row in read_csv(path.read_bytes())]
    cells = {cell for row in rows for cell in row}
    assert {"'" + FORMULA, "'" + ARM, CONTROLS} <= cells
    assert [cell for cell in cells if cell.startswith(("=", "@", "+"))] == []


@pytest.mark.parametrize(
    "text", ["=1", "+a", "-1+1", "@x", "\tx", "\rx", " \n=1", "\uff1d1", "'=1"]
)
def test_a_formula_gets_an_apostrophe(text):
    assert for_spreadsheet(text) == "'" + text


@pytest.mark.parametrize("text", ["-3", "+1.5e-3", "a=b", "'quoted'", ""])
def test_numbers_and_plain_text_get_none(text):
    assert for_spreadsheet(text) == text


def rendered_cells(markdown):
    """The text of each cell and paragraph, and the kinds of markup found in them."""
    parser = MarkdownIt().enable(["table", "strikethrough"])
    cells = [token.children for token in parser.parse(markdown) if token.type == "inline"]
    texts = ["".join(part.content for part in cell if part.type == "text") for cell in cells]
    return texts, {part.type for cell in cells for part in cell}


def test_markdown_renders_as_the_text_itself(sample):
    texts = [ARM, "a\\|b\nc", "![x](y) <http://localhost> &amp;", "`a` ~~b~~ _c_ __d__ e_f_g", "\\"]
    query = " union all ".join(f"select '{text}' as text" for text in texts)
    cells, kinds = rendered_cells(rolecall(sample, "sql", query, "--format", "markdown").stdout)
    assert cells == ["text", *map(visible, texts)] and kinds == {"text"}


def test_paper_tables_keep_a_name_as_text(hostile):
    cells, kinds = rendered_cells(rolecall(hostile, "export", "cells").stdout)
    assert any(cell.startswith(visible(ARM)) for cell in cells)
    assert not kinds & {"link_open", "em_open"}
    latex = rolecall(hostile, "export", "contrasts", "--format", "latex").stdout
    assert for_latex(ARM) in latex and "\\input" not in latex


def test_latex_has_no_live_character():
    assert for_latex("\\x{a}_1^^5c 5% & $#~ [b] <|> a--b\n") == (
        r"\textbackslash{}x\{a\}\_1\textasciicircum{}\textasciicircum{}5c 5\% \& \$\#"
        r"\textasciitilde{} {[}b{]} \textless{}\textbar{}\textgreater{} a-{}-b\textbackslash{}n"
    )
