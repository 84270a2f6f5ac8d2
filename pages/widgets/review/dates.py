"""The last appointment and the range of dates. Each person has their own."""

from dataclasses import replace
from datetime import date

import streamlit as st

from core.errors import InputError
from core.reports.review.wording import dates_text
from core.review.case import Case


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

    if st.session_state.get(key) != day:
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
