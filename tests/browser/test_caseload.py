"""A caseload, from its creation to a restored backup."""

import shutil

import pytest

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.runs import runs_asked
from tests.browser.steps import (
    PASSPHRASE,
    add_posts,
    create_caseload,
    expect,
    notes,
    pause_typing,
    press,
    redraw,
    settle,
    unlock,
)

ANA = b"person,date,text\nAna,2025-03-15,The tomatoes are ripe at last.\n"


@pytest.fixture(autouse=True)
def _no_caseload_is_left(server):
    yield
    shutil.rmtree(server.folder / "data", ignore_errors=True)


def test_work_outlives_a_reload_and_touches_no_disk_without_a_caseload(server, page):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{server.url}/people")
    add_posts(page, {"ana.csv": ANA})
    notes(page).press_sequentially("Half a thought")
    pause_typing(page)
    page.reload()
    expect(notes(page)).to_have_value("Half a thought")
    assert not (server.folder / "data").exists()


def test_typing_is_saved_an_idle_tab_locks_and_a_backup_restores(server, page):
    page.clock.install()
    page.goto(f"{server.url}/people")
    add_posts(page, {"ana.csv": ANA})
    create_caseload(page)
    notes(page).press_sequentially("Half a")
    page.clock.fast_forward(2000)
    pause_typing(page)
    page.keyboard.type(" thought")
    page.clock.fast_forward(2000)
    pause_typing(page)
    page.clock.fast_forward("15:05")
    expect(page.get_by_text("Your caseload is locked")).to_be_visible()
    settle(page)
    asked = runs_asked(page)
    page.clock.fast_forward(2000)
    settle(page)
    assert runs_asked(page) == asked  # the note that was being typed is not sent again
    assert "Ana" not in page.inner_text("body")
    unlock(page, "not the passphrase")
    redraw(page)
    expect(page.get_by_text("That passphrase is wrong")).to_be_visible()
    unlock(page)
    press(page, "Ana")
    expect(notes(page)).to_have_value("Half a thought")

    press(page, "Caseload")
    with page.expect_download() as started:
        page.get_by_role("button", name="Download a backup").click()
    backup = started.value.path()
    press(page, "Lock now")
    (server.folder / "data" / "own.caseload").write_bytes(b"damaged")
    unlock(page)
    expect(page.get_by_text("file is damaged")).to_be_visible()
    page.get_by_text("Cannot unlock it?").click()
    page.locator("input[type=file]").set_input_files(backup)
    page.get_by_role("button", name=f"Remove {backup.name}").wait_for()  # it has been uploaded
    page.get_by_role("textbox", name="The backup's passphrase").fill(PASSPHRASE)
    press(page, "Restore")
    press(page, "Ana")
    expect(notes(page)).to_have_value("Half a thought")
