"""A real dashboard on loopback, and a real Chromium."""

import shutil

import pytest

from tests.browser.runs import watch
from tests.browser.server import CHROMIUM_FLAGS, PATIENCE, dashboard

FRESH_METRICS = """
from streamlit.web.server.starlette import starlette_routes
starlette_routes._METRICS_EXPENSIVE_STATS_TTL_SECONDS = 0
"""
STILL = """addEventListener("DOMContentLoaded", () => document.head.insertAdjacentHTML("beforeend",
    "<style>*, ::before, ::after { animation-duration: 0s !important; transition: none !important }"
))"""
"""With no GPU, spinners and fades would take half of the browser's time."""


@pytest.fixture(scope="session")
def browser():
    names = ("chromium-headless-shell", "chromium", "chromium-browser")  # the quickest first
    chromium = next(filter(None, map(shutil.which, names)), None)
    if not chromium:
        pytest.skip("needs Chromium on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        launched = driver.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        launched.on("context", _prepare)
        yield launched


def _prepare(context):
    context.on("page", watch)
    context.add_init_script(STILL)
    context.set_default_timeout(PATIENCE)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with dashboard(tmp_path_factory.mktemp("server"), first=FRESH_METRICS) as running:
        yield running


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1366, "height": 900}) as context:
        yield context.new_page()
