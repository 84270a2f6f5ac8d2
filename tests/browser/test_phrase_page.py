import json
from contextlib import ExitStack

import pytest

from core.phrases.constraints import Constraints
from core.phrases.explain import explain
from pages.widgets.phrases.examples import EXAMPLES
from tests.samples import MARKUP, RENT

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import download, expect, go_to, marks, paste, settle


def expect_result(page, result):
    for kind in ("dependent", "independent"):
        expect(marks(page, kind)).to_have_text([p.text for p in getattr(result, kind).phrases])


def test_paste_then_slide_by_keyboard(server, page):
    page.goto(server.url)
    paste(page, RENT)
    before, after = explain(RENT), explain(RENT, constraints=Constraints(min_length=15))
    assert before.independent != after.independent
    expect_result(page, before)
    for _ in range(10):
        page.get_by_role("slider", name="Phrase length").press("ArrowRight")
    expect_result(page, after)
    go_to(page, "Evidence")
    go_to(page, "Explain a post")
    expect_result(page, after)
    page.get_by_text("Overlaid").click()
    expect(page.locator(".pl-card .pl-text")).to_have_text([RENT])


def test_markup_stays_text_and_a_review_reaches_the_downloads(server, page):
    page.goto(server.url)
    text = f"{MARKUP}\n\n   # Ring 0161 496 0000"
    paste(page, text)
    assert page.locator(".pl-card .pl-text").first.inner_text() == text
    page.get_by_role("radio", name="Not relevant").first.click()
    settle(page)
    page.get_by_text("Mask handles").click()
    settle(page)
    page.get_by_role("textbox", name="Your notes").fill("Ask about @kim")  # and click at once
    saved = json.loads(download(page, "Data (JSON)"))
    assert (saved["review"]["notes"], saved["text"][-8:]) == ("Ask about ••••", "•" * 8)
    assert [mark["mark"] for mark in saved["review"]["marks"]] == ["Not relevant"]
    page.set_content(download(page, "Report (HTML)"))
    expect(page.get_by_text("Ask about ••••")).to_be_visible()
    expect(page.locator("img, script")).to_have_count(0)


def test_five_visitors_at_once_each_get_their_own_answer(server, browser):
    texts = [RENT, MARKUP, *list(EXAMPLES.values())[:3]]
    with ExitStack() as stack:
        pages = [stack.enter_context(browser.new_context()).new_page() for _ in texts]
        for page, text in zip(pages, texts, strict=True):
            page.goto(server.url)
            page.get_by_role("textbox", name="Post", exact=True).fill(text, timeout=90_000)
        for page in pages:
            page.keyboard.press("Control+Enter")
        for page, text in zip(pages, texts, strict=True):
            expect_result(page, explain(text))
