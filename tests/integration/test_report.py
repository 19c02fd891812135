"""The report in headless Chromium, at desktop and phone width."""

import shlex
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from rolecall.cli import cli
from support.report_folders import HOSTILE, write_hostile

WIDTHS = pytest.mark.parametrize("width", [1280, 390])

# For each plotted number: how far its dot lies from its row, its label and its place on the axis.
MISPLACEMENTS = """() => [...document.querySelectorAll('.measure')].flatMap(measure => {
    const middle = box => box.top + box.height / 2;
    const parse = node => parseFloat(node.textContent.replace('\\u2212', '-').replace(/,/g, ''));
    const ticks = [...measure.querySelectorAll('.ticks span')].map(parse);
    return [...measure.querySelectorAll('.band:has(circle)')].map(band => {
        const box = selector => band.querySelector(selector).getBoundingClientRect();
        const [chart, dot] = [box('.chart'), box('circle')];
        const number = parse(band.querySelector('.value b'));
        const x = chart.left + chart.width * (number - ticks[0]) / (ticks[2] - ticks[0]);
        const row = [...measure.children].indexOf(band);
        const label = measure.parentNode.children[0].children[row].querySelector('.label');
        return Math.max(
            Math.abs(middle(dot) - middle(box('.value'))),
            innerWidth > 1040 ? Math.abs(middle(dot) - middle(label.getBoundingClientRect())) : 0,
            Math.abs(dot.left + dot.width / 2 - x),
        );
    });
})"""


def write_report(warehouse, folder):
    out = folder / "report.html"
    result = CliRunner().invoke(cli, ["report", "--db", str(warehouse.path), "--out", str(out)])
    assert result.exit_code == 0, result.output
    return out


@pytest.fixture(scope="module")
def sample_report(sample, tmp_path_factory):
    return write_report(sample, tmp_path_factory.mktemp("report"))


@pytest.fixture(scope="module")
def hostile_report(build, tmp_path_factory):
    warehouse = build(write_hostile(tmp_path_factory.mktemp("hostile")))
    return write_report(warehouse, tmp_path_factory.mktemp("report"))


@contextmanager
def visit(browser, path, width, *, unfold=True):
    """The page, offline. On the way out: nothing fetched, logged or wider than the window."""
    # Without the page's own policy, so that escaping alone has to hold.
    with browser.new_context(
        viewport={"width": width, "height": 800}, offline=True, bypass_csp=True
    ) as context:
        page, requests, complaints = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: complaints.append(what))
        page.goto(path.as_uri())
        if unfold:
            page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert requests == [path.as_uri()]
    assert complaints == []


@WIDTHS
def test_each_dot_lies_at_its_number_and_beside_its_label(browser, sample_report, width):
    with visit(browser, sample_report, width) as page:
        misplacements = page.evaluate(MISPLACEMENTS)
        assert len(misplacements) > 200
        assert max(misplacements) < 3
        widths = page.eval_on_selector_all(".chart", "all => all.map(it => it.clientWidth)")
        assert min(widths) > 100


@WIDTHS
def test_the_contents_and_the_simulated_label_stay_in_view(browser, sample_report, width):
    with visit(browser, sample_report, width, unfold=False) as page:
        for name in ("essays", "scibench"):
            page.click(f"nav >> text={name}")
            assert page.evaluate("scrollY") > 1000
            top = page.locator(".top").bounding_box()
            answer = page.locator(f".chapter:has(h2:has-text('{name}')) .claim").first
            assert top["y"] == 0 and top["height"] < answer.bounding_box()["y"] < 400
        assert "Simulated data" in page.inner_text(".banner")
        page.click("nav >> text=Accounting")
        assert page.locator("#accounting table").first.is_visible()


def test_a_flag_opens_its_check(browser, sample_report):
    with visit(browser, sample_report, 1280, unfold=False) as page:
        flag = page.locator(".claim .flags a").first
        check = page.locator(flag.get_attribute("href"))
        assert not check.is_visible()
        flag.click()
        check.wait_for(state="visible", timeout=5000)


def test_a_reader_finds_the_control_that_passed(browser, sample_report):
    with visit(browser, sample_report, 1280, unfold=False) as page:
        page.click("#audit summary:has-text('checks passed')")
        check = page.locator(".check:has(#check-f18_positive_control)")
        check.locator("summary").click()
        assert check.inner_text().startswith("ok") and "not checkable" in check.inner_text()


def test_a_claims_command_is_copied_with_a_click_and_runs(browser, sample_report):
    with visit(browser, sample_report, 390, unfold=False) as page:
        page.locator(".claim >> text=List these runs").first.click()
        page.locator(".claim .command").first.click()
        _, *words = shlex.split(page.evaluate("getSelection().toString()"))
    result = CliRunner().invoke(cli, words)
    assert result.exit_code == 0 and "(120 rows)" in result.output


def test_warnings_have_their_text_in_print(browser, sample_report):
    with visit(browser, sample_report, 794, unfold=False) as page:
        is_shown = "all => all.map(text => text.checkVisibility())"
        assert not any(page.eval_on_selector_all(".check.warn > div", is_shown))
        page.emulate_media(media="print")
        shown = page.eval_on_selector_all(".check.warn > div, .part.main > section", is_shown)
        assert len(shown) > 10 and all(shown)


@WIDTHS
def test_hostile_text_stays_text(browser, hostile_report, width):
    with visit(browser, hostile_report, width) as page:
        assert page.locator("script, img, #owned, [onload], [onerror]").count() == 0
        assert "rolecall report" in page.title()
        shown = page.inner_text("main")
        assert all(name in shown for name in HOSTILE[:3])
