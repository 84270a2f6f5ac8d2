import json
from contextlib import ExitStack
from dataclasses import replace

import pytest

from core.phrases.constraints import PLAIN
from core.reports.phrases.wording import evidence
from pages.widgets.phrases.box import EXAMPLES
from tests.samples import MARKUP, RENT, as_on_the_page

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import download, eventually, expect, go_to, marks, paste, settle

ALONE = (
    "Nobody has rung me in weeks and I have no one to talk to. I drink every night to get through "
    "it. My sister keeps me going."
)


def expect_result(page, result):
    page.get_by_role("heading", name="Keep a record").wait_for()

    def shown():  # a slider sends its value a moment after the last key
        settle(page)
        for kind in ("dependent", "independent"):
            phrases = [phrase.text for phrase in evidence(result)[kind].phrases]
            assert "".join(marks(page, kind).all_text_contents()) == "".join(phrases)

    eventually(page, shown)


def test_paste_then_slide_by_keyboard(server, page):
    page.goto(server.url)
    paste(page, RENT)
    longer = replace(PLAIN.constraints, min_length=12)
    before, after = as_on_the_page(RENT), as_on_the_page(RENT, constraints=longer)
    assert before.dependent != after.dependent
    expect_result(page, before)
    for _ in range(8):
        page.get_by_role("slider", name="Words in a phrase").first.press("ArrowRight")
    expect_result(page, after)
    go_to(page, "Evidence")
    go_to(page, "Explain a post")
    expect_result(page, after)


def test_on_a_laptop_the_whole_result_of_a_hundred_words_needs_no_scrolling(server, page):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(server.url)
    paste(page, f"{EXAMPLES['Rent']} {ALONE} I want to kill myself.")
    for part in (".pl-first", ".pl-post .pl-text", ".pl-score", ".pl-named"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    first, score = (page.locator(css).bounding_box() for css in (".pl-first", ".pl-score"))
    assert first["y"] + first["height"] <= score["y"]
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.locator(".pl-figure")).to_be_in_viewport(ratio=1)


def test_markup_stays_text_and_a_review_reaches_the_downloads(server, page):
    page.goto(server.url)
    text = f"{MARKUP}\n\n   # Ring 0161 496 0000"
    paste(page, text)
    assert page.locator(".pl-card .pl-text").first.inner_text() == text
    page.get_by_role("radio", name="Not relevant").first.click()
    settle(page)
    page.get_by_role("textbox", name="Your notes").fill("Ask about @kim")  # and click at once
    saved = json.loads(download(page, "Data (JSON)"))
    assert (saved["review"]["notes"], saved["text"][-8:]) == ("Ask about ••••", "•" * 8)
    assert [mark["mark"] for mark in saved["review"]["marks"]] == ["Not relevant"]
    page.set_content(download(page, "Report (HTML)"))
    expect(page.get_by_text("Ask about ••••")).to_be_visible()
    expect(page.locator("img, script")).to_have_count(0)


def test_a_download_has_no_address_and_is_unmasked_only_when_asked(server, page):
    page.goto(server.url)
    paste(page, f"{RENT} @kim")
    page.get_by_text("Mask handles").click()  # and click at once
    with page.expect_download() as started:
        page.get_by_role("button", name="Data (JSON)").click()
    assert started.value.url.startswith("blob:")
    assert json.loads(started.value.path().read_text("utf-8"))["text"] == f"{RENT} @kim"


def test_five_visitors_at_once_each_get_their_own_answer(server, browser):
    texts = [RENT, MARKUP, *list(EXAMPLES.values())[:3]]
    with ExitStack() as stack:
        pages = [stack.enter_context(browser.new_context()).new_page() for _ in texts]
        for page, text in zip(pages, texts, strict=True):
            page.goto(server.url)
            settle(page)
            page.get_by_role("textbox", name="Post", exact=True).fill(text)
        for page in pages:
            page.keyboard.press("Control+Enter")
        for page, text in zip(pages, texts, strict=True):
            expect_result(page, as_on_the_page(text))
