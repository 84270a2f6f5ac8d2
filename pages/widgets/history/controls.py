"""Small controls that show a value which is held elsewhere."""

import math
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, TypeVar

import streamlit as st

from core.caseload.case import Case
from pages.widgets.shared.controls import bound, kept
from pages.widgets.shared.typed import text_box

A_PAGE = 10
Thing = TypeVar("Thing")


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


def paged(
    things: Sequence[Thing], name: str, draw: Callable[[Thing], object], size: int = A_PAGE
) -> None:
    """Draw one page of a list, and a way to turn it. The page is kept while the list changes."""
    key, count = f"pages-{name}", math.ceil(len(things) / size)
    page = at_most(key, count)
    for thing in things[(page - 1) * size : page * size]:
        draw(thing)
    if count > 1:
        st.pagination(count, **kept(key))


def at_most(key: str, most: int) -> int:
    """The number that a ``kept`` control holds, lowered if its list has become shorter."""
    if st.session_state.get(key, 1) > max(most, 1):
        st.session_state[key] = max(most, 1)
    return int(st.session_state.get(key, 1))
