"""What a visitor does."""

import re
import time

from playwright.sync_api import Error, expect

from tests.browser.runs import wait_for_run
from tests.browser.server import PATIENCE

expect.set_options(timeout=PATIENCE)
PASSPHRASE = "quiet harbour lantern"
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def settle(page):
    """Wait until the page has finished running and drawing."""
    page.evaluate(TWO_FRAMES)  # by then, what was just done has been sent
    wait_for_run(page)
    page.evaluate(TWO_FRAMES)
    page.locator("[data-testid=stApp][data-test-script-state=notRunning]").wait_for()
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)


def eventually(page, check):
    """Call ``check`` until it raises nothing. Charts and layout move on after a run has ended."""
    end = time.monotonic() + PATIENCE / 1000
    while True:
        try:
            return check()
        except (AssertionError, Error):
            if time.monotonic() > end:
                raise
            page.wait_for_timeout(100)


def redraw(page):
    """Run the page again with no act of the visitor's, as a saved note or a new finding does."""
    page.evaluate("phraselens.trigger('back', true)")
    settle(page)


def pause_typing(page):
    """Wait until the pause has sent what was typed."""
    page.wait_for_function("window.phraselens?.drafted && !phraselens.pause")
    settle(page)


def paste(page, text, *, wait=True, after=None):
    """``after`` is "New post" or "Reword", where a post is already on the page."""
    if after:
        press(page, after)
    settle(page)
    page.get_by_role("textbox", name="Post", exact=True).fill(text)
    page.get_by_role("button", name="Explain", exact=True).click()
    if wait:
        page.get_by_role("button", name="Reword").wait_for()
        page.get_by_role("heading", name="Keep a record").wait_for()
        settle(page)


def shown_post(page):
    return page.locator(".pl-card .pl-text").first


def marks(page, kind):
    return page.locator(f".pl-text mark.pl-{kind}")


def mark(page):
    return page.get_by_role("radio", name="Relevant", exact=True)


def notes(page):
    return page.get_by_role("textbox", name="Your notes")


def press(page, label):
    page.get_by_role("button", name=re.compile(rf"(^|\s){label}$")).first.click()
    settle(page)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value.path().read_text(encoding="utf-8")


def upload(page, files):
    given = [{"name": name, "mimeType": "text/csv", "buffer": data} for name, data in files.items()]
    page.locator("input[type=file]").set_input_files(given)


def add_posts(page, files, to=None):
    """Upload files on the history page and add them, to the person ``to`` if it must be said."""
    page.get_by_role("radio", name="Upload files").click()
    settle(page)
    upload(page, files)
    add = page.locator(".st-key-add button:visible")
    add.wait_for()
    settle(page)
    if to:
        choose(page, "Whose are these", to)
    add.click()
    expect(page.get_by_role("radio", name="Your people")).to_be_checked()
    settle(page)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    box.evaluate("box => box.scrollIntoView({block: 'center'})")  # a scroll would close its list
    settle(page)
    box.click()
    page.get_by_role("option", name=option).click()
    settle(page)


def go_to(page, title):
    page.get_by_role("link", name=title).click()
    page.get_by_role("heading", name=title, exact=True).wait_for()
    settle(page)


def view(page, title):
    page.get_by_role("tab", name=title, exact=True).click()
    settle(page)


def unfold(page, label):
    fold = page.locator("details", has=page.get_by_text(label)).first
    if fold.get_attribute("open") is None:
        fold.locator("summary").first.click()
        settle(page)


def create_caseload(page):
    press(page, "Keep a caseload")
    page.get_by_role("textbox", name="New passphrase").fill(PASSPHRASE)
    page.get_by_role("textbox", name="The same again").fill(PASSPHRASE)
    page.get_by_role("button", name="Create the caseload").click()
    expect(page.get_by_role("button", name="Keep a caseload")).to_have_count(0)
    settle(page)


def unlock(page, passphrase=PASSPHRASE):
    page.get_by_role("textbox", name="Passphrase", exact=True).fill(passphrase)
    press(page, "Unlock")
