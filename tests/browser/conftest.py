"""A real dashboard on loopback, and a real Chromium."""

import shutil

import pytest

from tests.browser.runs import watch
from tests.browser.server import CHROMIUM_FLAGS, dashboard


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        launched = driver.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        launched.on("context", lambda context: context.on("page", watch))
        yield launched


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with dashboard(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1366, "height": 900}) as context:
        context.set_default_timeout(60_000)
        yield context.new_page()
