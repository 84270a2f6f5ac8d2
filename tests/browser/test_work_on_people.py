"""The history page loses no work and no place, and never mixes people up."""

import csv
import io
import json

import pytest

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import (
    download,
    expect,
    go_to,
    mark,
    notes,
    press,
    settle,
    unfold,
    upload,
    view,
)

WORRY = "I keep restricting and I hate my body."
ANA = f"person,date,text\nAna,2024-01-15,{WORRY}\nAna,2024-02-15,Lovely walk today\n".encode()
BEN = b"person,date,text\nBen,2024-03-15,The match went to penalties\nBen,2024-03-16,New boots\n"
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(200)


def start(page, server, origin):
    page.goto(f"{server.url}/people")
    settle(page)
    expect(page.get_by_role("progressbar")).to_have_count(0)  # the demos have been read
    view(page, "Attention ranking")
    page.get_by_role("radio", name=origin).click()
    settle(page)


def work(page):
    mark(page).first.click()
    notes(page).fill("Ask about meals")
    notes(page).blur()
    settle(page)


def expect_work(page):
    settle(page)
    expect(notes(page)).to_have_value("Ask about meals")
    expect(mark(page).first).to_be_checked()


def choose(page, person):
    box = page.get_by_role("combobox", name="Person")
    box.evaluate("box => box.scrollIntoView({block: 'center'})")  # a scroll would close its list
    settle(page)
    box.click()
    page.get_by_role("option", name=person).click()
    settle(page)


def file_name(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Report (HTML)").click()
    return started.value.suggested_filename


def test_work_outlasts_more_files_a_wrong_file_a_visit_and_the_files_removal(server, page):
    start(page, server, "Upload files")
    upload(page, {"ana.csv": ANA})
    work(page)
    upload(page, {"ben.csv": BEN})
    page.get_by_text("Read 4 posts of 2 people").wait_for()
    expect_work(page)
    upload(page, {"photo.png": PICTURE})
    page.get_by_text("photo.png: ").wait_for()
    expect_work(page)

    go_to(page, "Explain a post")
    go_to(page, "Read a history")
    upload(page, {"ana.csv": ANA + b"Ana,2023-12-15,Snow at last\n"})
    page.get_by_text("Read 5 posts of 2 people").wait_for()
    expect_work(page)

    unfold(page, "Add or remove files")
    page.get_by_role("button", name="Remove ana.csv").click()
    settle(page)
    unfold(page, "Add or remove files")
    press(page, "Remove")
    page.get_by_text("Ben · 2 posts").wait_for()
    expect(notes(page)).to_have_value("")
    choose(page, "Ana (kept for your notes)")
    expect_work(page)
    press(page, "Discard…")
    press(page, "Discard them")
    expect(page.get_by_text("Overview of")).to_have_count(0)
    expect(page.get_by_text(WORRY)).to_have_count(0)


def test_the_tick_and_the_file_name_follow_the_person(server, page):
    start(page, server, "Upload files")
    upload(page, {"ana.csv": ANA, "ben.csv": BEN})
    page.get_by_text("Ana · 2 posts").wait_for()
    names = [file_name(page)]
    unfold(page, "Overview of")
    for _ in range(2):  # were Ben still ticked, the second click would only untick him
        page.get_by_test_id("stDataFrame").last.click(position={"x": 16, "y": 88})
        page.get_by_text("Ben · 2 posts").wait_for()
        settle(page)
        names.append(file_name(page))
        choose(page, "Ana")
        page.get_by_text("Ana · 2 posts").wait_for()
    assert [name.split("-")[1] for name in names] == ["person"] * 3
    assert names[0] != names[1] == names[2]


def test_work_outlasts_edits_to_the_paste(server, page):
    def paste(*posts):
        unfold(page, "Edit the pasted posts")
        page.get_by_role("textbox", name="One person's posts").fill("\n\n".join(posts))
        page.keyboard.press("Control+Enter")
        settle(page)

    start(page, server, "Paste posts")
    paste(WORRY, "Lovely walk today", "Tea in the garden")
    work(page)
    paste("Snow at last", WORRY.replace("keep", "am"), "Lovely walk today", "Tea in the garden")
    page.get_by_text("Pasted posts · 4 posts").wait_for()
    expect_work(page)
    paste("Snow at last", "Lovely walk today", "Tea in the garden")
    expect(page.locator(".pl-quote")).to_have_text(WORRY.replace("keep", "am"))
    assert "I am restricting" in download(page, "Table (CSV)")
    paste("The match went to penalties")
    page.get_by_text("Pasted posts · 1 post").wait_for()
    expect(notes(page)).to_have_value("")
    choose(page, "kept for your notes")
    expect(notes(page)).to_have_value("Ask about meals")


def test_a_marked_post_that_is_left_out_stays_in_the_downloads_with_its_number(server, page):
    start(page, server, "Demo histories")
    text = page.locator(".pl-post-text").first.inner_text()
    score = page.get_by_test_id("stMetricValue").inner_text()
    work(page)
    press(page, "Leave it out")
    page.get_by_text("1 post left out of the score").click()
    expect(page.locator(".pl-post-head strong")).to_have_count(11)
    on_screen = page.locator(".pl-post-head strong").all_text_contents()
    rows = list(csv.DictReader(io.StringIO(download(page, "Table (CSV)").lstrip("\ufeff"))))
    first = [rows[0][column] for column in ("kind", "text", "place", "mark")]
    assert first == ["post left out", text, "1", "Relevant"]
    assert json.loads(download(page, "Data (JSON)"))["review"]["left_out"][0]["text"] == text
    page.set_content(download(page, "Report (HTML)"))
    expect(page.locator(".pl-post-head strong")).to_have_text([*on_screen[1:], on_screen[0]])
    expect(page.locator("article").last).to_contain_text(f"{text}Clinician's mark: Relevant")
    expect(page.get_by_text(f"With every post, the score is {score}.")).to_be_visible()


def test_the_place_is_kept(server, page):
    def expect_place():
        expect(page.get_by_role("tab", name="All posts")).to_have_attribute("aria-selected", "true")
        expect(page.get_by_role("radio", name="By attention")).to_be_checked()
        expect(page.locator(".pl-post-head strong:visible")).to_contain_text(["31."])

    start(page, server, "Upload files")
    upload(page, {"cy.csv": "\n".join(["text", *(f"Walk {n}" for n in range(31))]).encode()})
    page.get_by_role("slider", name="Posts to show").press("End")
    expect(page.locator(".pl-post-text")).to_have_count(30)
    page.get_by_role("tab", name="All posts").click()
    page.get_by_role("radio", name="By attention").click()
    settle(page)
    press(page, "Page 3")
    expect_place()
    press(page, "Explain this post")
    page.get_by_role("heading", name="Explain a post").wait_for()
    settle(page)
    page.go_back()
    expect_place()
    settle(page)
    press(page, "Leave it out")
    page.get_by_text("1 post left out of the score").wait_for()
    expect_place()
    press(page, "Page 2")
    press(page, "Leave it out")
    page.get_by_role("tab", name="Top posts").click()
    expect(page.locator(".pl-post-text:visible")).to_have_count(29)
    page.get_by_text("2 posts left out of the score").click()
    press(page, "Put it back")
    press(page, "Put it back")
    expect(page.locator(".pl-post-text")).to_have_count(30)
