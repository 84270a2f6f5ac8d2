"""Preparing for an appointment, from the upload to the saved review."""

import re
from datetime import date, datetime

import pytest

pytest.importorskip("playwright", reason="needs Playwright")

from core.caseload.case import Case
from core.caseload.saved import save
from core.histories.history import History, Post
from core.review.dates import Dates
from tests.browser.runs import wait_for_run
from tests.browser.steps import TWO_FRAMES, download, expect, notes, press, settle, upload, view

URGENT = "I keep thinking about killing myself."
ANA = f"""person,date,text
Ana,2025-01-15,The tomatoes are ripe at last.
Ana,2025-03-15,{URGENT}
Ana,2025-06-15,We took the train to the coast.
""".encode()
LAPTOP, TABLET = {"width": 1366, "height": 650}, {"width": 768, "height": 950}


def open_files(page, server, files):
    page.goto(f"{server.url}/people")
    page.get_by_role("radio", name="Upload files").click()
    settle(page)
    upload(page, files)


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
    open_files(page, server, {"two.csv": ANA + b"Ben,2025-01-15,New boots\n"})
    expect_in_view(URGENT)


def test_tick_click_a_period_correct_save_and_reopen(server, page):
    open_files(page, server, {"ana.csv": ANA})
    page.get_by_text(URGENT).wait_for()
    page.get_by_text("Add to note").first.click()
    press(page, "Correct a sign")
    press(page, "Dismiss it")
    press(page, "Done")
    expect(page.get_by_role("dialog")).to_have_count(0)
    notes(page).fill("Ask about March")
    view(page, "Over time")
    page.locator("svg .mark-rect.role-mark path").first.click(position={"x": 5, "y": 5})
    expect(page.locator(".pl-whole")).to_have_text("The tomatoes are ripe at last.")

    view(page, "Note and save")
    assert all(part in download(page, "Note (text)") for part in (URGENT, "Ask about March"))
    page.get_by_role("textbox", name="Passphrase").fill("tea for two")
    saved = download(page, "Save")  # with no Enter first
    assert "March" not in saved
    press(page, "Clear everything")
    press(page, "Clear them too")

    page.get_by_role("radio", name="Upload files").click()
    settle(page)
    newer = ANA + b'Ana,2025-07-15,"I cut my arm again last night, on purpose."\n'
    upload(page, {"ana.phraselens": saved.encode(), "ana.csv": newer})
    page.get_by_role("textbox", name="Passphrase").fill("tea for two")
    page.keyboard.press("Enter")
    expect(notes(page)).to_have_value("Ask about March")
    expect(page.locator("[class*=st-key-card-urgent] .pl-tag")).to_have_text(["Self-harm", "New"])


def test_a_reopened_review_loses_nothing_to_boxes_that_load_late(server, page):
    history = History("Ana", (Post(URGENT, datetime(2025, 3, 15)),))
    case = Case(history, "ana.csv", notes="Ask about March", dates=Dates(date(2025, 2, 1)))
    case.tick(case.ids[0], [URGENT], ticked=True)
    late = []
    page.route(re.compile(r"/(DateInput|TextArea|Checkbox)[^/]*\.js$"), lambda r: late.append(r))
    page.goto(f"{server.url}/people")
    page.get_by_role("radio", name="Upload files").click()
    upload(page, {"ana.phraselens": save(case).encode()})
    page.get_by_text(URGENT).wait_for()
    for _ in ("open", "close"):  # each is a redraw
        page.get_by_role("button", name="Range").click()
        page.evaluate(TWO_FRAMES)
        wait_for_run(page)
    assert len(late) == 3
    for request in late:
        request.continue_()
    settle(page)
    expect(notes(page)).to_have_value("Ask about March")
    expect(page.get_by_role("checkbox", name="Add to note")).to_be_checked()

    view(page, "Note and save")
    note = download(page, "Note (text)")
    assert all(part in note for part in (URGENT, "Ask about March", "since 1 Feb 2025"))
