"""The report, the paper's tables and the charts on verdicts, ranks, cost, slices and factors."""

import html
import json
import re
from xml.etree import ElementTree

import pytest

from rolecall.outputs.report import panels
from support.commands import rolecall
from support.report_folders import HOSTILE
from support.scored_studies import runs, write

N = 20
TOPICS = ["even", "odd"] * (N // 2)
NAME = HOSTILE[1] + " $x_1$ & [a](b)"


def passes(k):
    return [i < k for i in range(N)]


@pytest.fixture(scope="module")
def studies(build, tmp_path_factory):
    graded = [runs("duel", arm, ok=passes(k), topic=TOPICS) for arm, k in (("a", 5), ("b", 15))] + [
        runs("race", "solo", model, ok=passes(k), dollars=[price] * N, topic=TOPICS)
        for model, k, price in (("cheap", 4, 0.01), ("dear", 9, 2.0), (NAME, 19, 1.0))
    ]
    crossed = [
        runs("essays", "", team=team, aid=aid, rating=[base + gain + i % 3 for i in range(N)])
        for team, base in (("one", 1), ("two", 3))
        for aid, gain in (("none", 0), ("notes", 1))
    ]
    folder = write(tmp_path_factory.mktemp("studies"), graded=graded, crossed=crossed)
    config = json.loads((folder / "rolecall.yml").read_text())
    config["arms"] = [
        {"name": "a", "label": "Solo", "baseline": True},
        {"name": "b", "label": "Debate"},
    ]
    (folder / "rolecall.yml").write_text(json.dumps(config))
    return build(folder)


def read_report(warehouse, folder):
    """The text of each section, by its anchor."""
    rolecall(warehouse, "report", "--out", folder / "page.html")
    markup = (folder / "page.html").read_text().replace("<wbr>", "")
    return {
        anchor: " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())
        for anchor, body in re.findall(r'<section id="(\w+)">(.*?)</section>', markup, re.S)
    }


@pytest.fixture(scope="module")
def report(studies, tmp_path_factory):
    return read_report(studies, tmp_path_factory.mktemp("report"))


def test_two_arms_get_a_verdict_under_their_labels_with_the_baseline_first(report):
    assert "+50.0 points Debate is better than Solo." in report["findings"]
    assert "5/20 for Solo, 15/20 for Debate" in report["findings"]
    assert re.search(r"Solo vs Debate \+50.0 better .{20,40} 5/20 vs 15/20", report["comparisons"])
    assert "Solo vs Debate, by topic" in report["slices"]
    assert "Debate vs Solo" not in " ".join(report.values())


def test_only_what_the_logs_have_gets_a_section(report):
    assert " ".join(report) == (
        "findings leaderboard cost means comparisons slices factors audit accounting inputs"
    )


def test_many_cells_are_ranked_and_set_against_their_cost(report):
    assert f"{NAME} ranks first among 3 cells. It is better than each" in report["findings"]
    assert "duel" not in report["leaderboard"]
    frontier, behind = report["cost"].split("The cells behind the frontier")
    assert "cheap 3 20.0% 4/20" in frontier and "dear" not in frontier
    assert "dear 2 45.0% 9/20" in behind and "$2.00 20 of 20 runs $4.44" in behind


def test_scores_and_effects_show_their_denominators(report):
    assert re.search(r"4\.95 \S+ to \S+ 20 of 20 runs", report["leaderboard"])
    assert re.search(
        r"team: from one to two main effect \+2\.00 .{10,50} 20 problems", report["factors"]
    )


def test_a_factorial_leads_with_its_main_effects(report):
    assert "+2.00 rating team: from one to two, on average" in report["findings"]
    assert "aid \N{MULTIPLICATION SIGN} team aid: from none to notes team:" in report["factors"]


def test_ranks_that_are_not_drawn_are_still_listed(studies, tmp_path, monkeypatch):
    monkeypatch.setattr(panels, "MAX_PLOT_ROWS", 2)
    shown = read_report(studies, tmp_path)["leaderboard"]
    assert "cheap 3 of 3" in shown.partition("Drawn: the first 2 of 3 cells.")[2]


def cells(markdown):
    lines = (line for line in markdown.replace("\\", "").splitlines() if line.startswith("|"))
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def test_a_papers_tables_have_labels_and_no_empty_column(studies):
    def table(*arguments):
        return cells(rolecall(studies, "export", *arguments).stdout)

    header, *_, last = table("leaderboard", "--benchmark", "duel")
    assert header == ["Cell", "Rank", "Mean", "Problems", "Measured"]
    assert last == ["Solo", "2 [2, 2]", "25.0 [11.2, 46.9]", "20", "20/20"]
    assert table("leaderboard", "--benchmark", "race")[-1][-1] == "yes"
    pair = table("comparisons", "--benchmark", "duel")[-1]
    assert (pair[:4], pair[-1]) == (["Solo vs Debate", "20", "25.0", "75.0"], "better")
    assert table("cells", "--benchmark", "duel")[0] == ["Arm", "Final", "Ungraded"]
    assert any(
        row[2].startswith("+2.00") for row in table("factor-effects") if "from one" in row[0]
    )


@pytest.mark.parametrize("name", ["leaderboard", "comparisons", "factor-effects"])
@pytest.mark.parametrize("suffix", ["md", "tex"])
def test_a_table_replaces_its_earlier_self_and_holds_no_live_text(studies, tmp_path, name, suffix):
    out = tmp_path / f"table.{suffix}"
    for _ in range(2):
        rolecall(studies, "export", name, "--out", out)
    assert not re.search(r"(?<!\\)(<img|\$x)|\[a\]", out.read_text())


def test_an_exported_chart_stands_alone_and_its_names_stay_text(studies, tmp_path):
    rolecall(studies, "export", "charts", "--section", "cost", "--out", tmp_path)
    (path,) = tmp_path.glob("*-cost-race.svg")
    nodes = list(ElementTree.parse(path).iter())
    shown = " ".join(node.text for node in nodes if node.text)
    assert NAME in shown and "95.0% 19/20" in shown and "2 of 3 priced cells" in shown
    assert not [node for node in nodes if node.tag.endswith(("img", "script"))]


@pytest.mark.parametrize(("form", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_charts_come_in_other_formats(studies, tmp_path, form, start):
    rolecall(
        studies, "export", "charts", "--format", form, "--section", "factors", "--out", tmp_path
    )
    paths = list(tmp_path.glob(f"*.{form}"))
    assert paths and all(path.read_bytes().startswith(start) for path in paths)


def test_runs_with_only_scores_do_not_count_as_ungraded_in_validation(studies):
    results = json.loads(rolecall(studies, "validate", "--no-docs", "--json").stdout)
    assert {it["status"] for it in results if "are graded" in it["expectation"]} == {"passed"}
