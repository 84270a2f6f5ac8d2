"""axe-core on our own markup, in light at laptop width and in dark at tablet width."""

import sys
from pathlib import Path

import pytest

from tests.samples import RENT

pytest.importorskip("playwright", reason="needs Playwright")

from tests.browser.steps import download, paste, settle, unfold, view

AXE = Path(sys.prefix) / "axe/node_modules/axe-core/axe.min.js"
OURS = "[data-testid=stHtml]"

pytestmark = pytest.mark.skipif(
    not AXE.exists(), reason="needs axe-core: npm install --prefix .venv/axe axe-core"
)


def faults(page, where):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("where => axe.run(where)", where)
    assert found["passes"]
    return [(fault["id"], fault["nodes"][0]["html"][:120]) for fault in found["violations"]]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 820)])
def test_our_markup_has_no_faults_and_fits_the_screen(server, page, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 3000})
    reports = []
    for path in ("", "people", "evidence"):
        page.goto(f"{server.url}/{path}")
        if not path:
            paste(page, RENT)
            assert faults(page, OURS) == []
            unfold(page, "Details for researchers")
        for tab in ("Reading list", "Signs", "Over time", "Search", "Note") * (path == "people"):
            view(page, tab)
            assert faults(page, OURS) == []
        if path == "people":
            reports.append(download(page, "Report to print"))
            view(page, "Attention ranking")
        page.locator(".pl-table, .pl-post-text").first.wait_for()
        settle(page)
        assert faults(page, OURS) == []
        assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")
        if path != "evidence":
            reports.append(download(page, "Report (HTML)"))
    for report in reports:
        page.goto("about:blank")
        page.set_content(report)
        assert faults(page, "html") == []
