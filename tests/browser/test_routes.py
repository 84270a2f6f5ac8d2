"""Plain ``streamlit run app.py`` is the same server as ``phraselens serve``, sweep and all."""

import pytest

from tests.browser.runs import session_of
from tests.browser.server import dashboard

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import add_posts, eventually, expect, notes, pause_typing, settle, view

LOOKUPS = """
import pathlib
from streamlit import net_util
net_util.get_external_ip = net_util.get_internal_ip = pathlib.Path("looked-up").touch
"""
"""Stands in for Streamlit's two lookups of this machine's address, so that neither is made."""
HURRY = """
from streamlit.runtime import Runtime
from core.serving import desks
desks.SWEEP_SECONDS, desks.CLOSED_SECONDS, desks.RESTING_SECONDS = 0.2, 1, 1
close = Runtime.close_session
Runtime.close_session = lambda self, name: (close(self, name), print("Ended", name, flush=True))
"""
"""The server sweeps as usual, but waits a second where it would wait minutes."""
KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); window.socket = this; }
}"""
CONNECT = """url => new Promise(done => {
    const socket = new WebSocket(url);
    socket.onopen = () => done("opened");
    socket.onerror = () => done("refused");
})"""


@pytest.fixture(scope="module")
def plain(browser, tmp_path_factory):
    with dashboard(tmp_path_factory.mktemp("plain"), plain=True, first=LOOKUPS + HURRY) as server:
        yield server


def test_a_first_deep_link_has_the_menu(plain, page):
    page.goto(f"{plain.url}/evidence")
    titles = ["Explain a post", "Read a history", "Study a table", "Evidence"]
    expect(page.get_by_test_id("stTopNavLink")).to_have_text(titles)


def test_another_origin_is_refused_without_a_lookup_of_our_address(plain, page):
    assert page.evaluate(CONNECT, f"ws://127.0.0.1:{plain.port}/_stcore/stream") == "refused"
    assert "disallowed Origin" in (plain.folder / "server.log").read_text()
    assert not (plain.folder / "looked-up").exists()


def test_a_tab_that_was_cut_off_keeps_its_work_and_one_that_left_does_not(plain, page):
    def wait_until_swept():
        def ended():
            assert f"Ended {session}" in (plain.folder / "server.log").read_text()

        eventually(page, ended)

    page.on("dialog", lambda dialog: dialog.accept())
    page.add_init_script(KEEP_SOCKET)
    page.goto(f"{plain.url}/people")
    add_posts(page, {"ana.csv": b"person,text\nAna,The tomatoes are ripe at last.\n"})
    notes(page).press_sequentially("Half a")
    pause_typing(page)
    session = session_of(page)
    page.context.set_offline(True)
    page.evaluate("socket.send = () => {}")  # the network is down before the page knows it
    page.keyboard.type(" thought")
    page.evaluate("socket.close()")
    wait_until_swept()
    page.context.set_offline(False)
    page.wait_for_function("!phraselens.box")  # it has handed its text to the new session
    settle(page)
    view(page, "Note")
    expect(page.get_by_test_id("stCode")).to_contain_text("Half a thought")

    session = session_of(page)
    page.goto(f"{plain.url}/_stcore/health")
    wait_until_swept()
    page.goto(f"{plain.url}/people")
    expect(page.get_by_role("radio", name="Demo histories")).to_be_checked()
