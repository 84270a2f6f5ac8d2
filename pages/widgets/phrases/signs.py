"""The signs of the post in the paste box."""

import streamlit as st

from core.reports.signs import html
from core.signs.find import find_signs
from core.signs.result import Signs

KEPT = "post-signs"


def signs_of(text: str) -> Signs:
    """Read once for each wording."""
    kept: tuple[str, Signs] | None = st.session_state.get(KEPT)
    if kept is None or kept[0] != text:
        with st.spinner("Reading the post…"):
            st.session_state[KEPT] = kept = text, find_signs(text)
    return kept[1]


def show_read_first(signs: Signs) -> None:
    """Drawn before any setting is looked at, so that none can hide it."""
    if first := html.read_first(signs):
        st.html(first)
