"""Choosing whom to look at: the list of people, the box that picks one, and the demos."""

from dataclasses import replace
from datetime import date
from functools import partial

import streamlit as st

from core.caseload.case import Case, Summary
from core.ranking.demos import ABOUT, DEMOS, LAST_APPOINTMENTS
from core.reports.review.wording import dates_text
from core.reports.shared.escaping import visible
from core.review.dates import Dates
from core.wording import count_text, date_text
from pages.widgets.history.manage import corrections_download
from pages.widgets.history.state import DEMO, PASTE, PEOPLE, UPLOAD, attempt, page_state
from pages.widgets.shared.controls import choose, date_box, paged, switch
from pages.widgets.shared.messages import heading, literal
from pages.widgets.shared.session import fresh_key, workspace

EVERYONE = "everyone"
A_PAGE = 20


def choose_screen(first: str) -> str:
    view = page_state()
    view.screen = view.screen or first

    def go(screen: str) -> None:
        view.screen, view.post = screen, None
        view.adding_to = view.adding_to if screen in (UPLOAD, PASTE) else None

    switch("Show", fresh_key("screen"), [PEOPLE, UPLOAD, PASTE, DEMO], view.screen, go)
    return view.screen


def choose_demo() -> Case:
    """Let the visitor pick a demo. Those with a last appointment are listed first."""
    view, demos = page_state(), workspace().demos
    places = sorted(range(len(DEMOS)), key=lambda place: not LAST_APPOINTMENTS[place])
    titles = {n: f"{DEMOS[place].person}: {ABOUT[place]}" for n, place in enumerate(places)}
    label = "Person (these posts are model-written, not real)"
    choose(label, fresh_key("demo"), titles, view.demo, partial(setattr, view, "demo"), width=400)
    history = DEMOS[place := places[view.demo]]
    if history.person not in demos:
        demos[history.person] = case = Case.of(history, "model-written demo posts")
        case.dates = Dates(LAST_APPOINTMENTS[place])
    return demos[history.person]


def choose_person(people: dict[str, Summary]) -> Case | None:
    """The person in view, or none while everyone is listed."""
    view = page_state()
    if view.person not in people:
        view.person = None
        return None
    names = {EVERYONE: "Everyone"} | {key: visible(p.name) for key, p in people.items()}
    choose("Person", f"person-{hash((*names.items(),))}", names, view.person, view.show, width=240)
    return workspace().open(view.person)


def add_button(case: Case) -> None:
    def go() -> None:
        page_state().screen, page_state().adding_to = UPLOAD, case.id

    st.button("Add posts", icon=":material/add:", on_click=go)


def draw_people(people: dict[str, Summary]) -> None:
    """Who has posts to review, those with read-first ones leading. It ranks nobody."""
    if not people:
        st.info("Nobody is here yet. Choose **Upload files** or **Paste posts** to add someone.")
        return
    waiting = [pair for pair in people.items() if pair[1].to_review or pair[1].read_first]
    waiting.sort(key=lambda pair: pair[1].read_first == 0)
    others = [pair for pair in people.items() if not (pair[1].to_review or pair[1].read_first)]
    for title, listed in (("Posts not yet reviewed", waiting), ("No new posts", others)):
        with st.container(gap="xxsmall"):
            if listed:
                heading(title)
                paged(listed, title, lambda pair: _row(*pair), A_PAGE)
    st.caption("A count says how much there is to read. It does not say who is most at risk.")
    with st.expander("Everyone's corrections", type="compact"):
        corrections_download(workspace().everyone)


def _row(key: str, person: Summary) -> None:
    """Draw one person's line. It says where posts are unread, since a nought would reassure."""
    facts = {
        f"**{person.read_first or 0:,} to read first**": person.read_first,
        f"{count_text(person.to_review)} to review": person.to_review,
        "not all read by the models yet": person.read_first is None,
        f"{person.unreadable:,} could not be read": person.unreadable,
        f"last post {date_text(person.last_post)}": person.last_post,
        f"last appointment {date_text(person.last_appointment)}": person.last_appointment,
    }
    with st.container(horizontal=True, vertical_alignment="center", key=f"row-{key}"):
        show = partial(page_state().show, key)
        st.button(literal(person.name), f"show-{key}", on_click=show, width=220)
        st.markdown(" · ".join(fact for fact, holds in facts.items() if holds), width="stretch")


def choose_dates(case: Case) -> None:
    """The last appointment and the range of dates. Each person has their own."""

    def box(name: str, label: str) -> None:
        def store(day: date | None) -> None:
            attempt(lambda: setattr(case, "dates", replace(case.dates, **{name: day})))

        date_box(label, f"{name}-{case.id}", getattr(case.dates, name), store)

    box("since", "Last appointment")
    with st.popover("Other dates", icon=":material/date_range:", key="range"):
        with st.container(horizontal=True):
            box("start", "Hide posts before")
            box("end", "Hide posts after")
        st.caption("These narrow the list and the chart. Undated posts always stay.")
        with st.container(horizontal=True):
            usual = Dates(case.closed[-1].day if case.closed else case.dates.since)
            for label, dates in (("Since the last appointment", usual), ("All dates", Dates())):
                choose = partial(setattr, case, "dates", dates)
                st.button(label, on_click=choose, disabled=dates == case.dates)
    if ranged := dates_text(replace(case.dates, since=None)):
        st.caption(f"Only {ranged}", width="content")
