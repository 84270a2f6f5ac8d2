"""The paste box, its examples, and the buttons that say whether a text is new or a rewording."""

import streamlit as st

from core.errors import InputError
from core.phrases.sheet import Sheets
from core.text.limits import EXPLAINED_CHARACTERS, check_post
from pages.widgets.shared.messages import literal
from pages.widgets.shared.typed import text_box

EXAMPLES = {
    "Rent": (
        "My hours were cut last month, and now I am two weeks behind on rent. The landlord says "
        "he will file for eviction on Friday unless I pay the full amount. I have sold what I "
        "could and asked everyone I know. I lie awake every night with my heart pounding, and I "
        "feel like such a failure. I don't know what to do anymore, and I am so scared."
    ),
    "A partner": (
        "We have been together for four years. Lately my boyfriend goes through my phone and "
        "starts a fight whenever I see my friends. Last night he shouted at me for an hour, and "
        "then he acted as if nothing had happened. I have tried talking to him about it. I feel "
        "sick all the time, and I can't stop crying. I am exhausted and I don't know how much "
        "more of this I can take."
    ),
    "Work": (
        "Two people left our team in March and nobody was hired. My manager keeps adding "
        "deadlines, and I am terrified that I will be fired if I say no. I answer emails until "
        "midnight most days. On Sunday evenings my chest gets tight and my hands start shaking. "
        "I used to enjoy this job. Now I just feel trapped and completely overwhelmed."
    ),
    "A calm day": (
        "We finally repainted the kitchen this weekend. My sister brought lunch, and the kids "
        "helped with the lower cupboards. It took longer than we planned, but the colour looks "
        "lovely in the morning light. Next month we might try the hallway."
    ),
}
"""Invented, model-written posts to try."""
REFUSAL, OFFERED = "post-refusal", "post-example"


def paste_box(sheets: Sheets) -> None:
    """Draw the box while a post is being pasted or reworded. A result shows the post itself."""
    if sheets.draft is None:
        _withdraw()
        return

    def keep(text: str) -> None:
        if sheets.draft is not None:
            sheets.draft = text

    def explain() -> None:
        _withdraw()
        keep(st.session_state[key])
        try:
            check_post(st.session_state[key], EXPLAINED_CHARACTERS)
            sheets.accept_draft()
        except InputError as error:
            st.session_state[REFUSAL] = str(error)

    def try_example(title: str) -> None:
        _withdraw()
        keep(st.session_state[key])
        if st.session_state[key].strip():
            st.session_state[OFFERED] = title
        else:
            sheets.show(EXAMPLES[title])

    # In a form, leaving the box to copy more text explains nothing yet.
    with st.form("post", border=False):
        key = text_box(
            "Post",
            f"post-{sheets.open.id if sheets.open else 'new'}",
            sheets.draft,
            keep,
            on_change=None,
            height=160,
            placeholder="Paste a post here. It is not stored, and goes to no outside service.",
            label_visibility="collapsed",
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button("Explain", type="primary", on_click=explain)
            if sheets.open:
                st.form_submit_button("Cancel", on_click=sheets.stop_rewording)
                st.caption("Your marks and notes stay with the new wording.", width="content")
            else:
                st.caption("or try an invented, model-written post:", width="content")
                for title in EXAMPLES:
                    st.form_submit_button(title, on_click=try_example, args=(title,))
    if refusal := st.session_state.get(REFUSAL):
        st.error(literal(refusal))
    if offered := st.session_state.get(OFFERED):
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.write(f"Replace what you pasted with the example “{offered}”?")
            st.button("Replace it", on_click=sheets.show, args=(EXAMPLES[offered],))
            st.button("Keep my post", on_click=_withdraw)


def _withdraw() -> None:
    """A refusal or a question stays through any redraw, until the visitor answers it."""
    st.session_state[REFUSAL] = st.session_state[OFFERED] = None


def post_buttons(sheets: Sheets) -> None:
    """Draw the buttons that start a new post, or reword this one."""
    st.button("New post", on_click=sheets.start_new, type="primary")
    if sheets.draft is None:
        st.button("Reword", on_click=sheets.start_rewording)
