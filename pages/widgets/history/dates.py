"""The last appointment and the range of dates. Each person has their own."""

from dataclasses import replace
from datetime import date
from functools import partial

import streamlit as st

from core.caseload.case import Case
from core.reports.review.wording import dates_text
from core.review.dates import Dates
from pages.widgets.history.controls import date_box
from pages.widgets.history.state import attempt


def choose_dates(case: Case) -> None:
    """Draw the controls, which keep ``case.dates``."""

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
