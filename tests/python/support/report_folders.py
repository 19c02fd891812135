"""Folders that strain the report, and a reading of it without a browser."""

import html
import re

from support.commands import rolecall
from support.roles_records import run, write_lines

HOSTILE = [
    "</script><script>document.title='owned'</script>",
    '"><img src=x onerror="document.title=\'owned\'">',
    "</style></svg>`<b id=owned>` {{ 7*7 }} &amp;",
    "esc\x1b[31m nul\x00 rtl\u202e",
]


def write_hostile(folder):
    """Markup in every name that the page shows, and one name far too long for a phone."""
    actor, benchmark = "m" + HOSTILE[1], "<svg onload=alert(1)>"
    records = [
        run(f"p{i}", (0, 0) if arm == HOSTILE[0] else (0, 1), arm=arm)
        | {"actor_model": actor, "benchmark_id": benchmark}
        for arm in [*HOSTILE, "w" * 5000]
        for i in range(12)
    ]
    write_lines(folder / "<i id=owned>" / "<u id=owned>.jsonl", [*records, HOSTILE[0]])
    return folder


def read_report(warehouse, folder):
    """The text of each benchmark's answer and sections, by their anchors."""

    def text(markup):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())

    rolecall(warehouse, "report", "--out", folder / "page.html")
    markup = (folder / "page.html").read_text().replace("<wbr>", "")
    found = {}
    for chapter in markup.split('<section class="chapter"')[1:-1]:
        title, answer = re.search(
            r'<h2>(.*?) <.*?</h2>(.*?)<details class="part', chapter, re.S
        ).groups()
        parts = re.findall(r'<section id="b\d+-(\w+)">(.*?)</section>', chapter, re.S)
        found[title] = {name: text(body) for name, body in [("answer", answer), *parts]}
    return found
