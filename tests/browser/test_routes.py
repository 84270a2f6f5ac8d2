import pytest

from tests.browser.server import dashboard

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import expect, go_to, settle


def test_plain_streamlit_has_the_menu_at_a_first_deep_link_and_knows_phrases(page, tmp_path):
    with dashboard(tmp_path, plain=True) as server:
        page.goto(f"{server.url}/evidence")
        links = page.get_by_test_id("stTopNavLink")
        expect(links).to_have_text(
            ["Explain a post", "Read a history", "Study a table", "Evidence"]
        )
        go_to(page, "Explain a post")
        page.goto(f"{server.url}/phrases")
        page.get_by_role("textbox", name="Post", exact=True).wait_for()
        settle(page)
        expect(page.get_by_text("Page not found")).to_have_count(0)
