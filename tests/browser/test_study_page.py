import pandas as pd
import pytest

from core.study.table import EXAMPLE

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import choose, download, eventually, expect, press, settle, unfold


def test_the_example_is_drawn_downloaded_and_opened_with_the_same_model(server, page):
    page.set_viewport_size({"width": 1366, "height": 2400})
    page.goto(f"{server.url}/study")
    press(page, "Try an invented, model-written study")
    model = page.get_by_role("combobox", name="Model")
    choose(page, "Model", "Multinomial naive Bayes")
    page.get_by_role("button", name="Analyse 72 rows").click()
    page.get_by_role("heading", name="The rows").wait_for(timeout=150_000)
    chart = page.get_by_test_id("stVegaLiteChart").first

    def panels_are_apart():
        names = ("mean stress", "share flagged")
        upper, lower = (chart.get_by_text(name, exact=True).bounding_box() for name in names)
        assert upper
        assert lower
        assert lower["y"] > upper["y"] + upper["height"]

    eventually(page, panels_are_apart)
    assert download(page, "Download the table").count("\n") == 73
    assert "exams" in download(page, "Chart (SVG)")

    number = page.get_by_role("spinbutton", name="Row")
    before = number.input_value()

    def pick_a_row():  # the grid takes no click until its canvas has been drawn
        settle(page)
        if number.input_value() == before:
            page.get_by_test_id("stDataFrame").last.click(position={"x": 15, "y": 120})
        expect(number).not_to_have_value(before, timeout=3000)

    eventually(page, pick_a_row)
    settle(page)
    row = int(number.input_value())
    press(page, "Open on the phrase page")
    post = page.locator(".pl-card .pl-text").inner_text()
    assert post == pd.read_csv(EXAMPLE).body[row - 1]
    unfold(page, "Research settings")
    expect(model).to_have_value("Multinomial naive Bayes")
