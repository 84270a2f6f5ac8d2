"""The phrase page loses no work, and compares only like with like."""

import csv
import io

import pytest

from pages.widgets.phrases.box import EXAMPLES
from tests.samples import RENT

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import download, expect, go_to, mark, notes, paste, press, settle

RUSSIAN = "Мне очень тяжело, я не сплю уже неделю и не знаю, как заплатить за квартиру. "


def test_marks_and_notes_outlast_rewordings_settings_and_another_post(server, page):
    checked = page.get_by_role("radio", name="Relevant", exact=True, checked=True)
    page.goto(server.url)
    paste(page, RENT)
    phrase = page.locator(".pl-quote bdi").last.inner_text()
    mark(page).last.click()
    notes(page).fill("Ring the landlord")
    paste(page, f"Well. {RENT}", after="Reword")
    expect(page.get_by_text("Previous wording:")).to_be_visible()
    expect(notes(page)).to_have_value("Ring the landlord")
    expect(checked).to_have_count(1)

    page.get_by_role("slider", name="Words in a phrase").last.press("Home")
    expect(page.get_by_text(f"{phrase} (not highlighted now)")).to_be_visible()
    paste(page, RENT.replace(phrase, phrase.replace(" ", " really ", 1)), after="Reword")
    expect(page.get_by_text(f"{phrase} (from an earlier wording)")).to_be_visible()
    expect(page.get_by_role("heading", name="Other phrases that you marked")).to_be_visible()
    assert "Relevant" in download(page, "Table (CSV)")
    checked.click()
    expect(page.get_by_text("from an earlier wording")).to_have_count(0)
    assert "Relevant" not in download(page, "Table (CSV)")

    paste(page, EXAMPLES["Work"], after="New post")
    expect(notes(page)).to_have_value("")
    expect(page.get_by_text("Previous wording:")).to_have_count(0)
    assert "rent" not in page.get_by_test_id("stMain").text_content().split()
    page.get_by_text("Other posts with your marks or notes").click()
    press(page, "Reopen")
    expect(notes(page)).to_have_value("Ring the landlord")


def test_a_note_outlasts_a_tap_a_quick_click_and_back_and_a_reload_asks(server, browser):
    with browser.new_context(has_touch=True) as context:
        page = context.new_page()
        page.goto(f"{server.url}/people")
        notes(page).wait_for()
        go_to(page, "Explain a post")
        paste(page, RENT)
        link = page.get_by_role("link", name="Read a history")
        ways = {"back": page.go_back, "tap": link.tap, "click": link.click}
        for way, leave in ways.items():
            notes(page).fill(f"Left by {way}")
            leave()
            page.get_by_role("heading", name="Read a history").wait_for()
            settle(page)
            expect(notes(page)).to_have_value("")
            go_to(page, "Explain a post")
            expect(notes(page)).to_have_value(f"Left by {way}")
        with page.expect_event("dialog") as asked:
            page.evaluate("setTimeout(() => location.reload())")
        asked.value.dismiss()
        expect(notes(page)).to_have_value("Left by click")


def test_a_long_post_is_compared_and_exported_passage_by_passage(server, page):
    calm = f"{EXAMPLES['A calm day']} " * 3
    stressed = f"{EXAMPLES['Work']} {EXAMPLES['A partner']}"
    text = f"{stressed}\n\n{RUSSIAN * 9}\n\n{RENT} {EXAMPLES['Rent']}"
    page.goto(server.url)
    paste(page, text)
    paste(page, text := text.replace(stressed, calm), after="Reword")
    expect(page.get_by_text("The score is that of passage 3")).to_be_visible()

    rows = list(csv.DictReader(io.StringIO(download(page, "Table (CSV)").lstrip("\ufeff"))))
    assert [(row["text"], row["stress"]) for row in rows if row["kind"] == "post"] == [(text, "")]
    scored = [bool(row["stress"]) for row in rows if row["kind"].startswith("passage")]
    assert scored == [True, False, True]
    page.set_content(download(page, "Report (HTML)"))
    expect(page.get_by_text("Passage 2: no score.")).to_be_visible()
