"""The last appointment and the range of dates. Each person has their own."""

import time
from dataclasses import dataclass, field, replace
from datetime import date

import streamlit as st

from core.caseload.case import Case
from core.errors import InputError
from core.reports.review.wording import dates_text
from pages.widgets.shared.session import held

RESEND = 5
"""Seconds for which a date is sent with every redraw, since a box that is still loading misses it.

As the box's default it could not be cleared, and sent for longer it would undo typing.
"""


@dataclass
class _Sending:
    until: dict[str, float] = field(default_factory=dict)


def choose_dates(case: Case) -> None:
    """Draw the controls, which keep ``case.dates``."""
    _date_box(case, "since", "Last appointment")
    fold = st.popover("Range", icon=":material/date_range:", key="range", on_change="rerun")
    if fold.open:  # a hidden box would miss a saved review's dates
        with fold.container(horizontal=True):
            _date_box(case, "start", "From")
            _date_box(case, "end", "To")
        fold.caption("The range narrows everything, the chart too. Undated posts always stay.")
    if ranged := dates_text(replace(case.dates, since=None)):
        st.caption(f"Only {ranged}", width="content")


def _date_box(case: Case, name: str, label: str) -> None:
    key, day = f"{name}-{case.id}", getattr(case.dates, name)

    def store() -> None:
        try:
            case.dates = replace(case.dates, **{name: st.session_state[key]})
        except InputError as error:
            st.toast(f"{error} The date was not changed.")

    until = held(_Sending).until
    if st.session_state.get(key) != day:
        until[key] = time.monotonic() + RESEND
    if time.monotonic() < until.get(key, 0):
        st.session_state[key] = day
    st.date_input(
        label,
        None,
        min_value=min(day or date.max, date(1990, 1, 1)),
        max_value=max(day or date.min, date(date.today().year + 1, 12, 31)),
        key=key,
        on_change=store,
        format="YYYY-MM-DD",
        width=165,
    )
