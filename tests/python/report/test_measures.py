"""The report, the paper's tables and the charts on verdicts, ranks, cost, slices and factors."""

import json
import re
import shutil
from types import SimpleNamespace
from xml.etree import ElementTree

import duckdb
import pytest

from rolecall.outputs.report import measures, panels
from support.commands import rolecall
from support.report_folders import HOSTILE, read_report
from support.scored_studies import runs, write

N = 20
TOPICS = ["even", "odd"] * (N // 2)
NAME = HOSTILE[1] + " $x_1$ & [a](b)"
SHORT = '"><img src=x..."> $x_1$ & [a](b)'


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


@pytest.fixture(scope="module")
def report(studies, tmp_path_factory):
    return read_report(studies, tmp_path_factory.mktemp("report"))


def test_two_arms_get_a_verdict_under_their_labels_with_the_baseline_first(report):
    duel = report["duel"]
    assert duel["answer"].startswith("+50.0 points Debate is better than Solo.")
    assert "Solo vs Debate: 5/20 vs 15/20" in duel["answer"]
    assert "compare default/m/a default/m/b" in duel["answer"]
    assert "Solo vs Debate +50.0 better 5/20 vs 15/20" in duel["comparisons"]
    assert "Solo vs Debate, by topic" in duel["slices"]
    assert "Debate vs Solo" not in " ".join(duel.values())


def test_only_what_the_logs_have_gets_a_section(report):
    assert " ".join(report["duel"]) == "answer comparisons means slices"
    assert " ".join(report["essays"]) == "answer leaderboard comparisons factors"


def test_many_cells_are_ranked_and_set_against_their_cost(report):
    race = report["race"]
    assert f"{SHORT} ranks first among 3 cells. It is better than each" in race["answer"]
    frontier, behind = race["cost"].split("The cells behind the frontier")
    assert "cheap 3 20.0% 4/20" in frontier and "dear" not in frontier
    assert "dear 2 45.0% 9/20" in behind and "$2.00 20 of 20 runs $4.44" in behind


def test_first_place_is_set_against_second(report):
    claim = f"+50.0 points First place against second. {SHORT} is better than dear."
    assert f"{claim} dear vs {SHORT}: 9/20 vs 19/20 · 95% interval +2" in report["race"]["answer"]


def test_a_winner_carries_no_warning_about_the_ranks_below(studies, tmp_path):
    copy = SimpleNamespace(path=shutil.copy(studies.path, tmp_path / "copy.duckdb"))
    with duckdb.connect(copy.path) as connection:
        connection.execute(
            "insert into findings (check_name, status, summary, finding_order, cell_ids, "
            "is_applicable) values ('far_below', 'warn', 'Odd.', -1, [], true);"
            "insert into finding_cells by name select -1 as finding_order, x_cell_id as cell_id, "
            "y_cell_id as vs_cell_id from comparisons where measure = 'pass' "
            "and actor_model = 'cheap' and vs_actor_model = 'dear'"
        )
    race = read_report(copy, tmp_path)["race"]
    assert "far below" in race["leaderboard"] and "far below" not in race["answer"]


def test_scores_and_effects_show_their_denominators(report):
    essays = report["essays"]
    assert re.search(r"4\.95 \S+ to \S+ 20 of 20 runs", essays["leaderboard"])
    assert "team: from one to two main effect +2.00 20 problems" in essays["factors"]


def test_a_factorial_leads_with_its_main_effects(report):
    essays = report["essays"]
    effects = essays["answer"].partition("ranks first")[0]
    assert "+2.00 rating team: from one to two, on average" in effects
    assert "aid \N{MULTIPLICATION SIGN} team aid: from none to notes team:" in essays["factors"]


@pytest.mark.parametrize(
    ("row", "ends"),
    [
        ({"measure": "pass", "mean": 0.97, "interval_low": 0.9, "interval_high": 1.04}, (0.9, 1)),
        ({"measure": "stars", "mean": 4.9, "interval_low": 3, "interval_high": 6.8}, (3, 5)),
        ({"measure": "stars", "delta": 3.5, "interval_low": 1, "interval_high": 6}, (-4, 4)),
        ({"measure": "pass", "delta": 0.8, "interval_low": 0.2, "interval_high": 1.4}, (-1, 1)),
        ({"measure": "cost_usd", "mean": 1, "interval_low": -2, "interval_high": 4}, (0, 4)),
    ],
)
def test_an_axis_stays_within_what_the_measure_can_be(row, ends):
    stars = {"range_low": 1, "range_high": 5} if row["measure"] == "stars" else {}
    assert measures.axis([row | stars], zooms=True) == pytest.approx(ends)


def test_ranks_that_are_not_drawn_are_still_listed(studies, tmp_path, monkeypatch):
    monkeypatch.setattr(panels, "MAX_PLOT_ROWS", 2)
    shown = read_report(studies, tmp_path)["race"]["leaderboard"]
    assert "cheap 3 of 3" in shown.partition("Drawn: the first 2 of 3 cells.")[2]


def test_only_the_main_charts_are_written_unless_all_are_asked_for(studies, tmp_path):
    said = rolecall(studies, "export", "charts", "--out", tmp_path).stdout
    names = sorted(path.stem[4:] for path in tmp_path.glob("*.svg"))
    assert names[:2] == ["comparisons-duel-accuracy", "leaderboard-essays-rating"]
    rolecall(studies, "export", "charts", "--all", "--out", tmp_path)
    assert f"--all adds {len(list(tmp_path.glob('*.svg'))) - len(names)} more" in said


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
    assert {one["status"] for one in results if "are graded" in one["expectation"]} == {"passed"}
