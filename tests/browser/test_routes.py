"""Plain ``streamlit run app.py`` is the same server as ``phraselens serve``."""

import os

import pytest

from tests.browser.server import dashboard

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import expect

LOOKUPS = """
import pathlib
from streamlit import net_util
net_util.get_external_ip = net_util.get_internal_ip = pathlib.Path("looked-up").touch
"""
"""Stands in for Streamlit's two lookups of this machine's address, so that neither is made."""
CONNECT = """url => new Promise(done => {
    const socket = new WebSocket(url);
    socket.onopen = () => done("opened");
    socket.onerror = () => done("refused");
})"""


@pytest.fixture(scope="module")
def plain(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    (folder / "sitecustomize.py").write_text(LOOKUPS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        with dashboard(folder, plain=True) as server:
            yield server


def test_a_first_deep_link_has_the_menu(plain, page):
    page.goto(f"{plain.url}/evidence")
    titles = ["Explain a post", "Read a history", "Study a table", "Evidence"]
    expect(page.get_by_test_id("stTopNavLink")).to_have_text(titles)


def test_another_origin_is_refused_without_a_lookup_of_our_address(plain, page):
    assert page.evaluate(CONNECT, f"ws://127.0.0.1:{plain.port}/_stcore/stream") == "refused"
    assert "disallowed Origin" in (plain.folder / "server.log").read_text()
    assert not (plain.folder / "looked-up").exists()
