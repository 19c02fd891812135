"""The page of `rolecall compare --html` in headless Chromium, at desktop and phone width."""

import pytest

from rolecall.outputs.comparison import page as comparison_page
from support.pairs import run, write_hostile_pair
from support.two_teams import NEW, OLD, write_two_teams


@pytest.fixture(scope="module")
def page_file(plan, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair")
    run("compare", *write_hostile_pair(folder), "--html", folder / "page.html")
    return folder / "page.html"


@pytest.mark.parametrize("width", [1280, 390])
def test_a_reader_filters_searches_and_opens_both_transcripts(browser, page_file, width):
    page = browser.new_page(viewport={"width": width, "height": 800})
    requests, faults = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.goto(page_file.as_uri())
    shown = page.locator(".problem:visible")
    assert shown.count() == 12
    page.select_option("#direction", "y")
    assert shown.count() == 10
    page.select_option("#slice", label="topic = plain")
    assert shown.count() == 5
    page.fill("#search", "NEW-6!")
    assert page.inner_text("#count") == "1 of 12 problems"

    shown.locator("summary").first.click()
    old, new = shown.locator(".step pre").all()
    assert old.inner_text().startswith("old-6!\n</pre><script>")
    assert new.inner_text().startswith("new-6!\n")
    assert new.is_visible() == (width > 700)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate("window.hit") is None
    assert (requests, faults) == ([page_file.as_uri()], [])
    page.close()


@pytest.fixture(scope="module")
def sides(build, tmp_path_factory):
    return OLD, NEW, "--db", build(write_two_teams(tmp_path_factory.mktemp("teams"))).path


@pytest.fixture(scope="module")
def address(sides, tmp_path_factory):
    file = tmp_path_factory.mktemp("page") / "page.html"
    run("compare", *sides, "--html", file)
    return file.as_uri()


@pytest.fixture
def visit(browser):
    faults, pages = [], []

    def opened(url, width=1280):
        pages.append(page := browser.new_page(viewport={"width": width, "height": 800}))
        page.on("pageerror", faults.append)
        page.goto(url)
        return page

    yield opened
    for page in pages:
        page.close()
    assert not faults


def ids(page):
    return page.locator(".problem:visible > summary b").all_inner_texts()


def is_in_view(locator):
    return 0 <= locator.bounding_box()["y"] + 1 < 800


def test_the_address_leads_back_to_the_row_and_the_step_with_the_filters(visit, address):
    page = visit(address)
    page.select_option("#direction", label="old did better")
    page.fill("#search", "walrus")
    page.click("[data-id='26'] > summary b")
    page.wait_for_url("**/*problem=desk%2F26")
    assert page.url.endswith(page.get_attribute("[data-id='26'] .link", "href"))
    colleague = visit(page.url)
    assert ids(colleague) == ["25", "26"]
    assert colleague.input_value("#direction") == "x"
    assert is_in_view(colleague.locator("[data-id='26'] .bar"))

    page.locator("[data-id='26'] .y .n").last.click()
    step = visit(page.url, 390).locator(".y .linked")
    assert "Goodbye, walrus." in step.inner_text()
    assert is_in_view(step)


def test_runs_that_were_not_graded_say_so_and_can_be_picked(visit, address):
    page = visit(address)
    page.select_option("#graded", label="A run was not graded")
    assert ids(page) == ["20", "21"]
    assert page.locator(".ungraded:visible").all_inner_texts() == ["not graded"] * 2


def test_the_deciding_call_is_one_click_away_under_the_names(visit, address):
    page = visit(f"{address}#problem=desk/24")
    row = page.locator("[open].problem")
    assert not row.get_by_text("row " * 100).first.is_visible()
    row.get_by_text("Go to where they part").click()
    assert is_in_view(call := row.locator(".parting .y .call"))
    assert call.inner_text().split()[:4] == ["refund", "only", "here", "failed"]
    assert "No refund was due." in row.locator(".parting .annotation").inner_text()
    assert is_in_view(row.locator(".bar"))
    assert row.locator(".tab").all_inner_texts() == ["old passed", "new failed"]
    old, new = row.locator(".call", has_text='"leg": 11').all()
    assert old.bounding_box()["y"] == new.bounding_box()["y"]


def test_a_debate_shows_its_agents_apart_and_why_it_failed(visit, address):
    page = visit(f"{address}#benchmark=sums&direction=x")
    assert ids(page) == ["9"]
    page.click(".problem:visible > summary b")
    facts = " ".join(page.inner_text("[open] .y dl").split())
    assert "Answer 8 Gold 7 Round 0 7 (right) from agents 0, 1; 8 (wrong) from agent 2" in facts
    looks = page.locator("[open] .y .turn h4").evaluate_all(
        "all => all.map(h => h.querySelector('.log').textContent + getComputedStyle(h).color)"
    )
    assert len(looks) == 6
    assert len(set(looks)) == len({look[7:] for look in looks}) == 3


def test_search_puts_the_id_first_takes_words_in_any_order_and_marks_them(visit, address):
    page = visit(address)
    page.fill("#search", "24")
    assert ids(page)[:2] == ["24", "20"]
    page.fill("#search", "202")
    assert ids(page) == []
    page.fill("#search", "WALRUS zebra")
    assert ids(page) == ["25"]
    page.click(".problem:visible > summary b")
    page.get_by_role("button", name="Next hit").click()
    assert page.locator("mark:visible").all_inner_texts() == ["zebra"] * 2 + ["walrus"] * 2
    assert is_in_view(page.locator("mark.current"))


def test_the_count_owns_up_to_what_was_not_searched(visit, sides, tmp_path, monkeypatch):
    monkeypatch.setattr(comparison_page, "MAX_TRANSCRIPT_BYTES", 70_000)
    monkeypatch.setattr(comparison_page, "MAX_CHARS", 500)
    run("compare", *sides, "--benchmark", "desk", "--html", tmp_path / "page.html")
    page = visit((tmp_path / "page.html").as_uri())
    n_told = page.locator(".pair").count()
    page.fill("#search", "unicorn")
    assert page.inner_text("#count") == (
        f"0 of 11 problems. There may be more, among {11 - n_told} whose transcripts are left out "
        f"and {n_told} whose transcripts are cut."
    )


def test_a_phone_switches_sides_at_the_same_step_and_shows_every_verdict(visit, address):
    page = visit(f"{address}#problem=desk/24", 390)
    old, new = page.locator("[open] .call", has_text='"leg": 6').all()
    old.evaluate("call => call.closest('.level').scrollIntoView()")
    top = old.bounding_box()["y"]
    page.click("[open] .tab.y")
    assert not old.is_visible()
    assert abs(new.bounding_box()["y"] - top) < 100
    cells = page.locator(".rolecall-digest td").all()
    assert len(cells) == 10
    assert all(box["x"] + box["width"] <= 390 for box in (cell.bounding_box() for cell in cells))
