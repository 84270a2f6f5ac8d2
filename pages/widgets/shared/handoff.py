"""Putting a post into the phrase page's paste box."""

from dataclasses import dataclass

import streamlit as st

from pages.widgets.shared.session import held, workspace


@dataclass
class PostBox:
    """What the paste box holds, which may be nothing or more than can be explained."""

    text: str = ""


def set_post(text: str) -> None:
    """A different post, which is no rewording of the last one."""
    held(PostBox).text = text
    workspace().open_post(text, edited=False)


def explain_post(text: str) -> None:
    """Open the phrase page on this post."""
    set_post(text)
    st.switch_page("pages/phrases.py")
