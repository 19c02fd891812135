"""The manual keeps up with the product."""

import csv
import re
import shutil

import click
import yaml

from rolecall.cli import cli
from rolecall.formats.config.model import Arm, Waiver
from rolecall.formats.inspect.options import InspectOptions
from rolecall.formats.mapped.options import Options, Plan
from support.commands import rolecall
from support.places import REPO

PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in [*REPO.glob("*.md"), *sorted(REPO.glob("docs/**/*.md"))]
}
# The changelog names what is gone.
MANUAL = "\n".join(text for page, text in PAGES.items() if page.name != "CHANGELOG.md")
PROJECT = yaml.safe_load((REPO / "dbt_project.yml").read_text(encoding="utf-8"))["vars"]


def prose(text):
    return re.sub(r"^```.*?^```", "", text, flags=re.M | re.S)


def links(page):
    """The file and the anchor of each relative link."""
    for link in re.findall(r"\]\((?!https?:)(.*?)\)", prose(PAGES[page])):
        name, _, anchor = link.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(PAGES[page]), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def unnamed(names, *pages):
    """Those that the pages where a reader would look them up do not have."""
    text = "\n".join(PAGES[page] for pattern in pages for page in REPO.glob(f"docs/{pattern}.md"))
    return {name for name in names if not re.search(rf"`{name}`|^[ -]*{name}:", text, re.M)}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.name}: {target}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    readme = REPO / "README.md"
    assert set(PAGES) - {target for target, _ in links(readme)} == {readme}


def test_every_page_that_the_product_names_exists():
    files = [
        path for top in ("src", "models", "macros", "examples") for path in (REPO / top).rglob("*")
    ]
    text = " ".join(
        path.read_text("utf-8") for path in files if path.suffix in (".py", ".sql", ".yml")
    )
    # Mappings that version 0.1.0 drafted name this page.
    named = {"docs/mapping.md", *re.findall(r"docs/[\w/-]+\.md", text)}
    assert {name for name in named if not (REPO / name).exists()} == set()


def test_every_command_and_option_in_the_manual_exists():
    fenced = "".join(re.findall(r"^```(?:sh|console|yaml)\n(.*?)^```", MANUAL, re.M | re.S))
    lines = re.findall(r"^[^#\n]*?rolecall ([a-z][^#>\n]*)", fenced, re.M)
    lines += re.findall(r"`rolecall ([a-z][^`]*)`", MANUAL)
    assert len(lines) > 50
    for line in lines:
        words, command = line.split(), cli
        while isinstance(command, click.Group) and words and not words[0].startswith("-"):
            command = command.get_command(click.Context(command), words.pop(0))
            assert command, line
        options = {name for param in command.params for name in param.opts}
        assert {word for word in words if re.fullmatch(r"--?[a-z-]+", word)} <= options, line


def test_every_key_and_setting_can_be_looked_up():
    sections = (Options, Arm, Plan, Waiver, InspectOptions)
    keys = {
        field.validation_alias or name
        for section in sections
        for name, field in section.model_fields.items()
    }
    assert unnamed((keys | set(PROJECT)) - {"formats", "studies", "checks"}, "**/*") == set()


def test_every_check_can_be_looked_up():
    checks = {name for topic in PROJECT["checks"].values() for name in topic}
    for seed in REPO.glob("seeds/**/*_checks.csv"):
        rows = csv.DictReader(seed.read_text(encoding="utf-8").splitlines())
        checks |= {row["check_name"] for row in rows}
    assert unnamed(checks, "reference/*", "mapping", "studies/*") == set()


def test_every_public_table_can_be_looked_up(sample):
    query = "select table_name from duckdb_tables() where schema_name = 'main'"
    assert unnamed((name for (name,) in sample.rows(query)), "reference/*", "studies/*") == set()


def test_the_readmes_query_gives_the_result_that_it_shows(sample):
    pattern = r"```sql\n(.*?)```\s*```text\n(.*?)```"
    ((query, shown),) = re.findall(pattern, PAGES[REPO / "README.md"], re.S)
    assert rolecall(sample, "sql", query).stdout == shown


def test_the_guides_mapping_and_waiver_fit_the_example(build, tmp_path):
    logs = shutil.copytree(REPO / "examples/pair", tmp_path / "logs")
    guide = "".join(PAGES[page] for page in sorted(REPO.glob("docs/guide/*.md")))
    *keys, trusted = re.findall(r"^```yaml\n(.*?)^```", guide, re.M | re.S)
    mapping = "".join(keys).replace("    outcome:", f"{trusted}    outcome:")
    shutil.copy(REPO / "examples/pair-grades/people.csv", logs)
    (logs / "rolecall.yml").write_text(mapping, encoding="utf-8")
    query = "select check_name, status from findings where status in ('fail', 'warn', 'waived')"
    assert dict(build(logs).rows(query)) == {
        "unequal_conditions": "warn",
        "winner_spent_more": "waived",
        "judge_favours_arm": "warn",
        "correction_changes_verdict": "warn",
    }
