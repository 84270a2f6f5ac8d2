"""Narrow screens and the dark theme."""

import re

import pytest

from core.reports.ranking.wording import DOES_NOT_RAISE
from tests.samples import RENT

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import eventually, expect, notes, paste, view

DARK = (0x12, 0x19, 0x1C)


def contrast(colour):
    """WCAG's ratio against the dark theme's background."""

    def light(rgb):
        linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb]
        return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    return light([int(part) for part in re.findall(r"\d+", colour)[:3]]) / light(DARK)


def expect_whole_in_legend(page, entry):
    label = page.locator("svg .role-legend-label").get_by_text(entry, exact=True).first

    def in_view():  # a chart is drawn again when its width is known
        label.scroll_into_view_if_needed()
        expect(label).to_be_in_viewport(ratio=1, timeout=500)

    eventually(page, in_view)


def test_on_a_phone_the_text_beside_a_score_or_a_mark_takes_the_width(server, page):
    page.set_viewport_size({"width": 390, "height": 2400})
    page.goto(f"{server.url}/people")
    view(page, "Attention ranking")
    notes(page).wait_for()
    assert page.locator(".st-key-beside-score").bounding_box()["width"] > 300
    page.goto(server.url)
    paste(page, RENT)
    assert page.locator("[data-testid=stHtml]:has(.pl-quote)").last.bounding_box()["width"] > 300


def test_on_a_dark_tablet_legends_are_whole_and_tabs_and_lines_stand_out(server, page):
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 768, "height": 1700})
    page.goto(f"{server.url}/people")
    view(page, "Attention ranking")
    for tab, entry in (
        ("Timeline", DOES_NOT_RAISE),
        ("Score from fewer posts", "With mean pooling"),
    ):
        page.get_by_text(tab, exact=True).click()
        expect_whole_in_legend(page, entry)
    title = page.get_by_role("tab", selected=True).last.locator("p")
    assert contrast(title.evaluate("e => getComputedStyle(e).color")) >= 4.5
    chart = page.get_by_test_id("stVegaLiteChart").last
    lines = chart.locator("svg .mark-rule.role-mark line, svg .mark-line.role-mark path")

    def lines_stand_out():
        strokes = lines.evaluate_all("all => all.map(e => getComputedStyle(e).stroke)")
        assert [contrast(stroke) >= 3 for stroke in strokes] == [True] * 3

    eventually(page, lines_stand_out)
    page.goto(f"{server.url}/evidence")
    page.get_by_role("tab", name="Phrases").click()
    expect_whole_in_legend(page, "Stress in any situation")
