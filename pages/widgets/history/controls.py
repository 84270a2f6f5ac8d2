"""Small controls that show a value which is held elsewhere."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from core.caseload.case import Case
from core.reports.review.wording import dates_text
from core.reports.shared.templates import fill
from core.review.dates import Dates
from pages.widgets.history.state import attempt, page_state
from pages.widgets.shared.typed import text_box

A_PAGE = 10
Thing = TypeVar("Thing")


def bound(key: str, value: object, store: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments that make a widget show ``value`` and give ``store`` any change.

    Give the widget the value as its default too. One that is still loading in the browser misses
    what is sent through the state, and would send its default back as the user's choice.
    """
    if key in st.session_state and st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: store(st.session_state[key])}


def date_box(label: str, key: str, day: date | None, store: Callable[[Any], object]) -> None:
    st.date_input(
        label,
        day,
        min_value=min(day or date.max, date(1990, 1, 1)),
        max_value=max(day or date.min, date(date.today().year + 5, 12, 31)),
        format="YYYY-MM-DD",
        width=150,
        **bound(key, day, store),
    )


def notes_box(case: Case, height: int = 80) -> None:
    """Each appointment has a box of its own, so that no text lingers into the next."""
    name = f"notes-{case.id}-{len(case.appointments)}"
    text_box("Your notes", name, case.notes, lambda t: setattr(case, "notes", t), height=height)


def heading(text: str) -> None:
    st.html(fill('<h2 class="pl-part">{{ text }}</h2>', text=text))


def paged(
    things: Sequence[Thing], name: str, draw: Callable[[Thing], object], size: int = A_PAGE
) -> None:
    """Draw one page of a list, and a way to turn it. The page is kept while the list changes."""
    pages, count = page_state().pages, math.ceil(len(things) / size)
    page = min(pages.get(name, 1), count)
    for thing in things[(page - 1) * size : page * size]:
        draw(thing)
    if count > 1:
        key = f"pages-{name}-{count}"
        st.pagination(count, default=page, **bound(key, page, lambda n: pages.update({name: n})))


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
