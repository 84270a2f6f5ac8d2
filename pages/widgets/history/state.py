"""The page's state. People, their records and all work are in the workspace; this is the view."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo
from functools import partial
from itertools import count
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.caseload.case import Case
from core.errors import InputError
from core.reading.pipeline import Pipeline, load_pipeline
from core.reading.queue import Queue, Task
from core.review.result import ReadingList
from pages.widgets.shared.messages import literal
from pages.widgets.shared.session import CLEARS, held, workspace

PEOPLE, UPLOAD, PASTE, DEMO = "Your people", "Upload files", "Paste posts", "Demo histories"
TABS, FIRST_TAB = "review_view", "Reading list"
QUICK = 12_000
"""With fewer characters than this to read, the page waits for all of them."""
GRACE = 0.7
"""The page waits this many seconds for more, once it has the first findings."""
REDRAW, REDRAW_OTHERS = 4, 10
"""Seconds between redraws while the person in view is being read, and while others are."""


@dataclass
class PageState:
    """Where the visitor is on this page. It holds ids, and nobody's posts."""

    screen: str | None = None
    person: str | None = None
    """Under "Your people", the id of the one in view. With none, everyone is listed."""
    demo: int = 0
    adding_to: str | None = None
    """The person on whose page "Add posts" was pressed."""
    post: str | None = None
    """The id of the post that is open in a dialog."""
    turned_to: str | None = None
    """The id of the person towards whom the screen is turned."""
    explained: int = 0
    """How often the visitor has left the ranking to explain a post."""
    note_days: dict[str, date] = field(default_factory=dict)
    """By person: the day of the coming appointment, where one was chosen."""
    with_stress: dict[str, Pipeline] = field(default_factory=dict)
    """The pipeline of each person for whom stress was asked for."""
    author: str = ""
    """The last one that was typed, for the next person's note."""

    def show(self, person: str | None) -> None:
        """Go to a person's reading list, or to the list of everyone."""
        self.screen, self.person, self.post, self.adding_to = PEOPLE, person, None, None
        st.session_state[TABS] = FIRST_TAB


@dataclass(frozen=True)
class Person:
    """The person in view, for one run of the page."""

    case: Case
    task: Task

    @property
    def reading(self) -> ReadingList:
        """The reading list, which is made again only when something has changed."""
        return self.case.reading(self.task.pipeline)


def page_state() -> PageState:
    return held(PageState)


def zone() -> tzinfo | None:
    """The browser's time zone, if it gave one that is known."""
    with suppress(ZoneInfoNotFoundError, ValueError):
        return ZoneInfo(st.context.timezone or "")
    return None


def today() -> date:
    return datetime.now(zone()).date()


def attempt(action: Callable[[], object]) -> bool:
    """Do something that may be refused, and say why if it is."""
    try:
        action()
    except InputError as error:
        st.toast(literal(str(error)), duration="long")
        return False
    return True


def save() -> None:
    """Write any change to the caseload. What could not be written stays here for the next try."""
    try:
        workspace().save()
    except InputError as error:
        st.error(literal(f"Your last changes are not saved yet, so keep this tab open. {error}"))


def start_reading(cases: Sequence[Case]) -> list[Task]:
    """Read these people, in this order. The first has some findings when this returns."""
    space, own, context = workspace(), page_state().with_stress, get_script_run_ctx()
    if not cases:
        return space.read(())
    if context and runtime.exists():  # a tab that has closed wants nothing more read
        space.queue.wanted = partial(runtime.get_instance().is_active_session, context.session_id)
    with st.spinner("Reading the newest posts…"):
        usual = load_pipeline()
        tasks = space.read((case, own.get(case.id, usual)) for case in cases)
        if not (tasks[0].done or tasks[0].share):
            _wait(space.queue, tasks)
    for error in filter(None, (task.error for task in tasks)):
        raise error
    return tasks


def progress_bar(task: Task | None, unfinished: Sequence[Task]) -> None:
    """It redraws the page as findings come. ``unfinished`` is as before the page was drawn."""
    drawn, ticks = time.monotonic(), count()
    own = task if task in unfinished else None

    @st.fragment(run_every=0.5)
    def bar() -> None:
        finished = own.done if own else all(other.done for other in unfinished)
        due = finished or time.monotonic() - drawn > (REDRAW if own else REDRAW_OTHERS)
        if next(ticks) and due:  # the first call is part of the page's own run
            st.rerun()
        if own:
            st.progress(own.share, "Still reading, the newest posts first. The list may grow.")
        else:
            left = sum(not other.done for other in unfinished)
            share = sum(other.share for other in unfinished) / len(unfinished)
            st.progress(share, f"Reading people's posts: {left:,} to go.")

    if unfinished:
        bar()


def _wait(queue: Queue, tasks: Sequence[Task]) -> None:
    """Wait for all of a little work, or for the first findings of much."""
    first, sizes = tasks[0], [0 if task.done else sum(map(len, task.texts)) for task in tasks]

    def enough() -> object:
        return sum(sizes) > QUICK and (first.done or (sizes[0] > QUICK and first.share))

    while not queue.wait(enough, 0.2):
        st.session_state.get(CLEARS)  # any use of the state lets Streamlit end an unwanted run
    if not first.done:
        queue.wait(lambda: first.done, GRACE)
