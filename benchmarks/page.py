"""The phrase page in Chromium: how soon it draws and answers, and the server's memory.

Usage, from the repository's root: python -m benchmarks.page
"""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from pages.widgets.phrases.examples import EXAMPLES
from tests.browser.server import CHROMIUM_FLAGS, dashboard
from tests.browser.steps import go_to, paste, settle


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        dashboard(Path(folder)) as server,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS
        )
        page, started = browser.new_page(), time.perf_counter()
        page.goto(server.url)
        box = page.get_by_role("textbox", name="Post", exact=True)
        box.wait_for()
        print(f"first visit, paste box drawn: {time.perf_counter() - started:.1f} s")
        settle(page)
        times = []
        for number, example in enumerate(list(EXAMPLES.values())[:3] * 3):
            box.fill(f"Day {number}. {example}")
            started = time.perf_counter()
            box.press("Control+Enter")
            drawn = "n => document.querySelector('.pl-card .pl-text')?.innerText.startsWith(n)"
            page.wait_for_function(drawn, arg=f"Day {number}.")
            times.append(time.perf_counter() - started)
            settle(page)
        print(
            f"paste to highlights: first {times[0]:.2f} s, median {statistics.median(times):.2f} s"
        )
        page.get_by_role("button", name="Paper's settings").click()
        paste(page, " ".join(EXAMPLES.values()))
        for title in ("Read a history", "Evidence"):
            go_to(page, title)
        status = Path(f"/proc/{server.pid}/status").read_text().splitlines()
        print("server's peak memory,", next(line for line in status if line.startswith("VmHWM")))


if __name__ == "__main__":
    main()
