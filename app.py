"""The PhraseLens dashboard: its menu, and the server around it."""

import streamlit as st

from pages.widgets.shared.server import MIDDLEWARE, lifespan


def show_page() -> None:
    """Draw the menu, and run the page that was asked for."""
    pages = [
        st.Page("pages/phrases.py", title="Explain a post", default=True),
        st.Page("pages/people.py", title="Read a history"),
        st.Page("pages/study.py", title="Study a table"),
        st.Page("pages/evidence.py", title="Evidence"),
    ]
    st.navigation(pages, position="top").run()


if __name__ == "__main__":  # Streamlit's AppTest runs this file as a script
    show_page()
else:  # `streamlit run` imports it
    app = st.App(show_page, lifespan=lifespan, middleware=MIDDLEWARE)
