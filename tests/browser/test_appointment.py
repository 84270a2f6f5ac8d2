"""Preparing for an appointment, from the upload to the saved review."""

import re
from datetime import date, datetime

import pytest

pytest.importorskip("playwright", reason="needs Playwright")

from core.caseload.case import Case
from core.caseload.saved import save
from core.histories.history import History, Post
from core.review.dates import Dates
from core.review.work import Item
from tests.browser.runs import wait_for_run
from tests.browser.steps import (
    TWO_FRAMES,
    add_posts,
    download,
    eventually,
    expect,
    notes,
    press,
    settle,
    upload,
    view,
)

PHRASE = "tea for two"
URGENT = "I keep thinking about killing myself."
ANA = f"""person,date,text
Ana,2025-01-15,The tomatoes are ripe at last.
Ana,2025-03-15,{URGENT}
Ana,2025-06-15,We took the train to the coast.
""".encode()
LAPTOP, TABLET = {"width": 1366, "height": 650}, {"width": 768, "height": 950}


def open_review(page, files):
    page.get_by_role("radio", name="Upload files").click()
    page.get_by_text("Files of posts").wait_for()
    upload(page, files)
    page.get_by_role("textbox", name="Passphrase").fill(PHRASE)
    page.keyboard.press("Enter")
    page.get_by_text("Reopened Ana").wait_for()
    page.get_by_role("button", name="Add these posts as a new person").click()


def test_the_first_read_first_quotation_is_in_view_on_a_laptop_and_a_tablet(server, page):
    def expect_in_view(text):
        first = page.locator("[class*=st-key-card-urgent] .pl-said").first
        first.wait_for()
        expect(first).to_contain_text(text)
        for size in (LAPTOP, TABLET):
            page.set_viewport_size(size)
            expect(first).to_be_in_viewport(ratio=1)
            assert page.get_by_test_id("stMain").evaluate("main => main.scrollTop") == 0

    page.goto(f"{server.url}/people")
    expect_in_view("I ")
    add_posts(page, {"ana.csv": ANA})
    expect_in_view(URGENT)


def test_tick_dismiss_click_a_period_close_save_and_reopen(server, page):
    page.goto(f"{server.url}/people")
    add_posts(page, {"ana.csv": ANA})
    page.get_by_text("Add to note").first.click()
    press(page, "Dismiss")
    notes(page).fill("Ask about March")
    view(page, "Over time")

    def pick_a_period():  # the chart's script loads a moment after the chart
        page.locator(".pl-chart tbody td").first.click()
        settle(page)
        assert page.locator(".pl-whole").all_text_contents() == ["The tomatoes are ripe at last."]

    eventually(page, pick_a_period)

    view(page, "Note")
    page.get_by_role("textbox", name="Said").fill("Denies a plan")
    note = download(page, "Note (text)")
    assert not [part for part in (URGENT, "Ask about March", "Denies a plan") if part not in note]
    press(page, "Close this appointment…")
    press(page, "Close it")
    view(page, "Reading list")
    expect(notes(page)).to_have_value("")
    view(page, "Manage")
    page.get_by_role("textbox", name="Passphrase").fill(PHRASE)
    press(page, "Use this passphrase")
    saved = download(page, "Save the review")
    assert "March" not in saved
    press(page, "Clear everything")
    press(page, "Clear them too")

    newer = ANA + b'Ana,2025-07-15,"I cut my arm again last night, on purpose."\n'
    open_review(page, {"ana.phraselens": saved.encode(), "ana.csv": newer})
    expect(page.locator(".pl-change").first).to_contain_text("New: self-harm")
    expect(page.locator("[class*=st-key-card-urgent]")).to_have_count(1)


def test_a_reopened_review_loses_nothing_to_boxes_that_load_late(server, page):
    history = History("Ana", (Post(URGENT, datetime(2025, 3, 15)),))
    case = Case(history, notes="Ask about March", dates=Dates(date(2025, 2, 1)))
    case.on(case.ids[0]).item = Item([URGENT])
    late = []
    page.route(re.compile(r"/(DateInput|TextArea|Checkbox)[^/]*\.js$"), lambda r: late.append(r))
    page.goto(f"{server.url}/people")
    open_review(page, {"ana.phraselens": save(case, PHRASE).encode()})
    page.get_by_text(URGENT).first.wait_for()
    for tab in ("Signs", "Reading list"):  # each is a redraw
        page.get_by_role("tab", name=tab).click()
        page.evaluate(TWO_FRAMES)
        wait_for_run(page)

    def all_were_asked_for():
        assert len(late) == 3

    eventually(page, all_were_asked_for)
    for request in late:
        request.continue_()
    settle(page)
    expect(notes(page)).to_have_value("Ask about March")
    expect(page.get_by_role("checkbox", name="Add to note")).to_be_checked()

    view(page, "Note")
    note = download(page, "Note (text)")
    assert not [
        part for part in (URGENT, "Ask about March", "since 1 Feb 2025") if part not in note
    ]


def test_a_bare_moment_falls_on_the_browsers_day(server, browser):
    with browser.new_context(timezone_id="Australia/Sydney") as context:
        page = context.new_page()
        page.goto(f"{server.url}/people")
        add_posts(page, {"ana.csv": f"created_utc,text\n1793575800,{URGENT}\n".encode()})
        expect(page.locator(".pl-head").first).to_have_text("2 Nov 2026")  # 1 Nov, in UTC
