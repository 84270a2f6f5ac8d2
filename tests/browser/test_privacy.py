import re
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from tests.samples import MARKUP

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import download, expect, go_to, paste, press, settle, unfold, view

MARKER = "zebra4417marker"
PADDING = 50_000  # makes this upload stand out from those of other tests


def upload(page, text, padding=0):
    page.get_by_role("radio", name="Upload files").click()
    settle(page)
    data = f"{text}\n\nAnother post.{' ' * padding}".encode()
    page.locator("input[type=file]").set_input_files(
        {"name": "posts.txt", "mimeType": "text/plain", "buffer": data}
    )
    page.get_by_text("Read 2 posts").wait_for()


def add_and_find(page):
    press(page, "Add these posts as a new person")
    view(page, "Search")
    page.get_by_text(MARKER).first.wait_for()


def held(page, server):
    """Bytes in each of Streamlit's stores, by its own account."""
    settle(page)
    stats = page.request.get(f"{server.url}/_stcore/metrics").text()
    found = re.findall(r'cache_memory_bytes\{cache_type="(\w+)".*\} (\d+)', stats)
    return {store: int(size) for store, size in found}


def test_no_page_or_server_reaches_another_host(server, page):
    asked = []
    page.on("websocket", lambda socket: asked.append(socket.url))
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.url)
    paste(page, MARKUP)
    go_to(page, "Read a history")
    upload(page, f"{MARKER} {MARKUP}")
    add_and_find(page)
    for title in ("Read a history", "Evidence"):
        go_to(page, title)
        for tab in page.get_by_role("tab").all():
            tab.click()
            settle(page)
    hosts = {urlsplit(url).netloc for url in asked if not url.startswith(("data:", "blob:"))}
    assert hosts == {f"127.0.0.1:{server.port}"}
    sockets = psutil.Process(server.pid).net_connections()
    assert {s.laddr for s in sockets if s.status == "LISTEN"} == {("127.0.0.1", server.port)}
    assert {s.raddr.ip for s in sockets if s.raddr} == {"127.0.0.1"}


def test_a_marker_is_written_nowhere_is_hidden_from_others_and_is_cleared(server, browser, page):
    page.goto(server.url)
    paste(page, f"{MARKUP} {MARKER}")
    page.get_by_role("textbox", name="Your notes").fill(MARKER)
    assert MARKER in download(page, "Report (HTML)")
    go_to(page, "Read a history")
    upload(page, f"I am so tired of {MARKER} today.", PADDING)
    stores = held(page, server)
    assert stores.get("UploadedFileManager", 0) < PADDING  # only the tab holds the file
    add_and_find(page)
    press(page, "Keep a caseload")
    unfold(page, "Restore a backup")
    backup = {"name": "backup", "mimeType": "text/plain", "buffer": b" " * 2 * PADDING}
    page.locator("input[type=file]").set_input_files(backup)
    page.get_by_role("button", name="Remove backup").wait_for()
    assert held(page, server)["UploadedFileManager"] > PADDING  # until Clear
    page.keyboard.press("Escape")
    assert not {"st_cache_data", "st_cache_resource"} & stores.keys()

    with browser.new_context() as context:
        other, received = context.new_page(), []
        other.on("websocket", lambda ws: ws.on("framereceived", lambda data: received.append(data)))
        other.goto(server.url)
        go_to(other, "Read a history")
        other.get_by_role("radio", name="Upload files").click()
        settle(other)
        assert b"Files of posts" in b"".join(received)
        assert MARKER.encode() not in b"".join(received)

    written = [file for file in server.folder.rglob("*") if file.is_file()]
    written += [Path(file.path) for file in psutil.Process(server.pid).open_files()]
    assert server.folder / "server.log" in written
    assert not [file for file in written if MARKER.encode() in file.read_bytes()]
    assert MARKER not in page.evaluate("JSON.stringify([localStorage, sessionStorage, location])")

    press(page, "Clear everything")
    press(page, "Clear them too")
    expect(page.get_by_text(MARKER)).to_have_count(0)
    assert held(page, server).get("UploadedFileManager", 0) < PADDING
    page.get_by_role("radio", name="Upload files").click()
    settle(page)
    assert "posts.txt" not in page.content()
    go_to(page, "Explain a post")
    expect(page.get_by_role("textbox", name="Post", exact=True)).to_have_value("")
    paste(page, f"{MARKUP} {MARKER}")
    expect(page.get_by_role("textbox", name="Your notes")).to_have_value("")
    page.get_by_role("button", name="Clear everything").click()
    expect(page.get_by_role("textbox", name="Post", exact=True)).to_have_value("")
    settle(page)
    assert MARKER not in page.content()
