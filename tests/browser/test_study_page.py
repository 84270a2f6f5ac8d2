import pandas as pd
import pytest

from core.study.table import EXAMPLE

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import download, expect, press, settle, unfold


def test_the_example_is_drawn_downloaded_and_opened_with_the_same_model(server, page):
    page.set_viewport_size({"width": 1366, "height": 2400})
    page.goto(f"{server.url}/study")
    press(page, "Try an invented, model-written study")
    model = page.get_by_role("combobox", name="Model")
    model.click()
    page.get_by_role("option", name="Multinomial naive Bayes").click()
    settle(page)
    page.get_by_role("button", name="Analyse 72 rows").click()
    page.get_by_role("heading", name="The rows").wait_for(timeout=150_000)
    chart = page.get_by_test_id("stVegaLiteChart").first
    upper, lower = (
        chart.get_by_text(n, exact=True).bounding_box() for n in ("mean stress", "share flagged")
    )
    assert lower["y"] > upper["y"] + upper["height"]
    assert download(page, "Download the table").count("\n") == 73
    assert "exams" in download(page, "Chart (SVG)")

    grid = page.get_by_test_id("stDataFrame").last.bounding_box()
    before = page.get_by_role("spinbutton", name="Row").input_value()
    page.mouse.click(grid["x"] + 15, grid["y"] + 120)
    expect(page.get_by_role("spinbutton", name="Row")).not_to_have_value(before)
    row = int(page.get_by_role("spinbutton", name="Row").input_value())
    press(page, "Open on the phrase page")
    post = page.locator(".pl-card .pl-text").inner_text()
    assert post == pd.read_csv(EXAMPLE).body[row - 1]
    unfold(page, "Research settings")
    expect(model).to_have_value("Multinomial naive Bayes")
