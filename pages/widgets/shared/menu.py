"""The pages and their routes."""

import streamlit as st
from streamlit.navigation.page import Page
from streamlit.runtime.pages_manager import PagesManager


def menu() -> Page:
    """Draw the menu, and give the page that was asked for."""
    first = st.Page("pages/phrases.py", title="Explain a post", url_path="explain", default=True)
    return st.navigation(
        [
            first,
            st.Page("pages/people.py", title="Read a history"),
            st.Page("pages/study.py", title="Study a table"),
            st.Page("pages/evidence.py", title="Evidence"),
            # The default page answers only at /, so its own name leads there.
            st.Page(
                lambda: st.switch_page(first),
                title="Phrases",
                url_path="phrases",
                visibility="hidden",
            ),
        ],
        position="top",
    )


def mend_menu() -> None:
    """A deep link to a fresh ``streamlit run`` skips app.py, and gets a menu of file names."""
    if PagesManager.uses_pages_directory:
        menu()
