"""Putting a post into the phrase page's paste box."""

import streamlit as st

POST = "post"
"""The key of the paste box."""
WORK = "post-work"
"""The key of what has been computed for it."""


def set_post(text: str) -> None:
    """A different post, which is no rewording of the last one."""
    st.session_state[POST] = text
    st.session_state.pop(WORK, None)


def explain_post(text: str) -> None:
    """Open the phrase page on this post."""
    set_post(text)
    st.switch_page("pages/phrases.py")
