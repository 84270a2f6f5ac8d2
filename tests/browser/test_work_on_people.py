"""The history page loses no work and no place, and never mixes people up."""

import csv
import io
import json

import pytest

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import (
    add_posts,
    choose,
    download,
    expect,
    go_to,
    notes,
    press,
    settle,
    unfold,
    view,
)

WORRY = "I keep restricting and I hate my body."
ANA = f"person,date,text\nAna,2024-01-15,{WORRY}\nAna,2024-02-15,Lovely walk today\n".encode()
BEN = b"person,date,text\nBen,2024-03-15,The match went to penalties\nBen,2024-03-16,New boots\n"


def start(page, server, files=None):
    page.goto(f"{server.url}/people")
    settle(page)
    if files:
        add_posts(page, files)
    view(page, "Attention ranking")


def tick(page):
    return page.get_by_role("checkbox", name="Add to note").first


def work(page):
    page.get_by_text("Add to note").first.click()
    notes(page).fill("Ask about meals")
    notes(page).blur()
    settle(page)


def expect_work(page):
    expect(notes(page)).to_have_value("Ask about meals")
    expect(tick(page)).to_be_checked()


def test_work_stays_with_its_person_through_other_people_a_visit_and_a_newer_export(server, page):
    start(page, server, {"ana.csv": ANA})
    work(page)
    add_posts(page, {"ben.csv": BEN}, to="A new person")
    page.get_by_text("Ben · 2 posts").wait_for()
    expect(notes(page)).to_have_value("")
    expect(page.get_by_role("checkbox", name="Add to note", checked=True)).to_have_count(0)

    go_to(page, "Explain a post")
    go_to(page, "Read a history")
    add_posts(page, {"export.csv": ANA + b"Ana,2023-12-15,Snow at last\n"})
    page.get_by_text("Ana · 3 posts").wait_for()
    expect_work(page)
    choose(page, "Person", "Everyone")
    press(page, "Ben")
    expect(notes(page)).to_have_value("")


def test_a_marked_post_that_is_left_out_stays_in_the_downloads_with_its_number(server, page):
    start(page, server)
    text = page.locator(".pl-post-text").first.inner_text()
    score = page.get_by_test_id("stMetricValue").inner_text()
    work(page)
    press(page, "Score without it")
    page.get_by_text("1 post left out of the score").click()
    expect(page.locator(".pl-post-head strong")).to_have_count(11)
    on_screen = page.locator(".pl-post-head strong").all_text_contents()
    rows = list(csv.DictReader(io.StringIO(download(page, "Table (CSV)").lstrip("\ufeff"))))
    first = [rows[0][column] for column in ("kind", "text", "place", "mark")]
    assert first == ["post left out", text, "1", "In the note"]
    assert json.loads(download(page, "Data (JSON)"))["review"]["left_out"][0]["text"] == text
    page.set_content(download(page, "Report (HTML)"))
    expect(page.locator(".pl-post-head strong")).to_have_text([*on_screen[1:], on_screen[0]])
    expect(page.locator("article").last).to_contain_text(f"{text}Clinician's mark: In the note")
    expect(page.get_by_text(f"With every post, the score is {score}.")).to_be_visible()


def test_the_place_is_kept(server, page):
    def expect_place():
        expect(page.get_by_role("radio", name="By attention")).to_be_checked()
        expect(every.locator(".pl-post-head strong")).to_contain_text(["31."])

    start(page, server, {"cy.csv": "\n".join(["text", *(f"Walk {n}" for n in range(31))]).encode()})
    every, main = page.locator(".st-key-ranking_all_posts"), page.get_by_test_id("stMain")
    page.get_by_role("slider", name="Posts to show").press("End")
    expect(page.locator(".pl-post-text")).to_have_count(30)
    page.get_by_text("All posts", exact=True).click()
    settle(page)
    page.get_by_role("radio", name="By attention").click()
    settle(page)
    press(page, "Page 3")
    expect_place()
    explain = every.get_by_role("button", name="Explain this post")
    explain.hover()
    scrolled = main.evaluate("main => main.scrollTop")
    assert scrolled > 2000
    explain.click()
    page.get_by_role("heading", name="Explain a post").wait_for()
    settle(page)
    page.go_back()
    expect_place()
    expect(main).to_have_js_property("scrollTop", scrolled)
    settle(page)
    every.get_by_role("button", name="Score without it").click()
    page.get_by_text("1 post left out of the score").wait_for()
    expect_place()
    settle(page)
    page.get_by_text("All posts", exact=True).click()
    settle(page)
    press(page, "Score without it")
    expect(page.locator(".pl-post-text:visible")).to_have_count(29)
    unfold(page, "2 posts left out of the score")
    press(page, "Count it again")
    press(page, "Count it again")
    expect(page.locator(".pl-post-text")).to_have_count(30)
