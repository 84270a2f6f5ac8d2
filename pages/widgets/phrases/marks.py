"""The controls for a clinician's marks and notes. What they record is in the post's sheet."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.phrases.sheet import Sheet, Sheets
from core.review.work import MARKS
from pages.widgets.shared.session import held
from pages.widgets.shared.typed import text_box


def mark_control(
    label: str, key: str, mark: str | None, store: Callable[[str | None], None]
) -> None:
    """Relevant or not. A second click on a mark removes it."""
    if st.session_state.get(key) != mark:
        st.session_state[key] = mark
    st.segmented_control(
        label,
        MARKS,
        default=mark,
        key=key,
        on_change=lambda: store(st.session_state[key]),
        label_visibility="collapsed",
        persist_state="session",
    )


def notes_box(subject: Sheet, height: int = 80) -> None:
    store = partial(setattr, subject, "notes")
    text_box("Your notes", f"notes-{subject.id}", subject.notes, store, height=height)


def discard_button(subject: Sheet) -> None:
    """The only way, besides Clear, in which work goes. It asks first."""
    with st.popover("Discard…", key=f"discard-{subject.id}"):
        st.write("Your marks and notes on this will be gone for good.")
        st.button(
            "Discard them",
            key=f"discard-now-{subject.id}",
            on_click=held(Sheets).discard,
            args=(subject.id,),
        )
