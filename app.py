"""The PhraseLens dashboard: its menu, and the server around it."""

import streamlit as st

from core.errors import InputError
from pages.widgets.shared.messages import literal
from pages.widgets.shared.server import MIDDLEWARE, lifespan


def show_page() -> None:
    """Draw the menu, and run the page that was asked for. A refusal ends it with its message."""
    pages = [
        st.Page("pages/phrases.py", title="Explain a post", default=True),
        st.Page("pages/people.py", title="Read a history"),
        st.Page("pages/study.py", title="Study a table"),
        st.Page("pages/evidence.py", title="Evidence"),
    ]
    try:
        st.navigation(pages, position="top").run()
    except InputError as error:
        st.error(literal(str(error)))
        st.stop()  # so that the controls which were not reached keep their values


if __name__ == "__main__":  # Streamlit's AppTest runs this file as a script
    show_page()
else:  # `streamlit run` imports it
    app = st.App(show_page, lifespan=lifespan, middleware=MIDDLEWARE)
