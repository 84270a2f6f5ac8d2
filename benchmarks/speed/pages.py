"""Visits to the dashboard in Chromium. Each times some of its steps, by the server's CPU time."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.measure import Cost, in_fresh_process, peak_megabytes
from benchmarks.speed.inputs import WARM_UP, Input, write_caseload
from tests.browser import steps
from tests.browser.runs import watch
from tests.browser.server import CHROMIUM_FLAGS, dashboard

PATIENCE = 1_800_000
"""Milliseconds for which a page may go on reading."""


@dataclass
class Visit:
    page: Page
    folder: Path
    server: psutil.Process
    costs: dict[str, Cost] = field(default_factory=dict)

    @contextmanager
    def timed(self, feature: str) -> Iterator[None]:
        before = sum(self.server.cpu_times()[:4])
        yield
        steps.settle(self.page)
        spent = sum(self.server.cpu_times()[:4]) - before
        self.costs[feature] = Cost(spent, peak_megabytes(self.server.pid))

    def file(self, name: str) -> dict[str, bytes]:
        return {Path(name).name: (self.folder / name).read_bytes()}

    def add_posts(self, name: str, to: str | None = None) -> None:
        steps.add_posts(self.page, self.file(name), to)
        steps.expect(self.page.get_by_role("progressbar")).to_have_count(0, timeout=PATIENCE)


def one_post(visit: Visit, page: Page) -> None:
    steps.paste(page, WARM_UP[0])
    with visit.timed("explain"):
        steps.paste(page, (visit.folder / "post.txt").read_text("utf-8"), after="New post")
    with visit.timed("move-a-slider"):
        page.get_by_role("slider", name="Most phrases").press("ArrowLeft")
    with visit.timed("drivers"):
        page.get_by_text("What drives the score").first.click()
    with visit.timed("evidence"):
        steps.go_to(page, "Evidence")


def history(visit: Visit, page: Page) -> None:
    steps.go_to(page, "Read a history")
    visit.add_posts("warm-up/post.txt")
    with visit.timed("reading-list"):
        visit.add_posts("history.csv", "A new person")
    tabs = {"signs-tab": "Signs", "over-time": "Over time", "note": "Note"}
    for feature, tab in (tabs | {"rank": "Attention ranking"}).items():
        with visit.timed(feature):
            steps.view(page, tab)
    steps.view(page, "Search")
    page.get_by_role("radio", name="By meaning").click()
    steps.settle(page)
    with visit.timed("search-by-meaning"):
        page.get_by_role("textbox", name="Search for").fill("I cannot sleep")
        page.keyboard.press("Enter")
        page.get_by_text("nearest in meaning").wait_for()


def people(visit: Visit, page: Page) -> None:
    steps.go_to(page, "Read a history")
    visit.add_posts("warm-up/post.txt")
    with visit.timed("people-of-three-posts"):
        visit.add_posts("people.csv")
    with visit.timed("keep-a-caseload"):
        steps.create_caseload(page)


def caseload(visit: Visit, page: Page) -> None:
    in_fresh_process(write_caseload, visit.folder, steps.PASSPHRASE)
    steps.go_to(page, "Read a history")
    steps.unlock(page)
    visit.add_posts("warm-up/post.txt", "A new person")
    steps.press(page, "Caseload")
    steps.press(page, "Lock now")
    with visit.timed("unlock-a-caseload"):
        steps.unlock(page)
    with visit.timed("open-a-kept-person"):
        steps.press(page, "Person 0")
    with visit.timed("add-20-posts"):
        visit.add_posts("new.csv", "Person 0")


def study(visit: Visit, page: Page) -> None:
    def analyse() -> None:
        steps.choose(page, "Compare by", "wave")
        page.get_by_role("button", name="Analyse").click()
        page.get_by_role("button", name="Download the table").wait_for(timeout=PATIENCE)

    steps.go_to(page, "Study a table")
    steps.upload(page, visit.file("warm-up/study.csv"))
    analyse()
    steps.settle(page)
    with visit.timed("compare-groups"):
        steps.upload(page, visit.file("study.csv"))
        steps.press(page, "Open the new table")
        analyse()


@cache
def costs_of(drive: Callable[[Visit, Page], None], given: Input) -> dict[str, Cost]:
    """The cost of each timed step, by feature. The visit has a server of its own."""
    with given.folder() as folder, dashboard(folder) as server, sync_playwright() as driver:
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        page = driver.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS).new_page()
        watch(page)
        page.set_default_timeout(120_000)
        page.goto(server.url)
        page.get_by_role("textbox", name="Post", exact=True).wait_for()
        steps.settle(page)
        drive(visit := Visit(page, folder, psutil.Process(server.pid)), page)
        return visit.costs
