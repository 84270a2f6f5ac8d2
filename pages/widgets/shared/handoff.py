"""Sending a post to the phrase page."""

import streamlit as st

from core.phrases.sheet import Sheets
from pages.widgets.shared.session import held


def explain_post(text: str, whose: str = "") -> None:
    """Open the phrase page on this post. With ``whose``, a person's id, its notes come back too."""
    held(Sheets).show(text, whose)
    st.switch_page("pages/phrases.py")
