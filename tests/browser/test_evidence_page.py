import pytest

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import choose, expect, go_to, view


def test_the_page_keeps_its_model_between_tabs_and_its_tab_between_pages(server, page):
    page.goto(f"{server.url}/evidence")
    model = page.get_by_role("combobox", name="Model")
    choose(page, "Model", "Multinomial")
    view(page, "Against SHAP and LIME")
    page.get_by_text("LIME drew 5,000 samples").wait_for()
    go_to(page, "Explain a post")
    go_to(page, "Evidence")
    expect(page.get_by_role("tab", selected=True)).to_have_text("Against SHAP and LIME")
    expect(model).to_have_value("Multinomial naive Bayes")
