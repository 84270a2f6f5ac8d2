"""Correcting or dismissing a post's signs."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from core.reports.review.wording import STATUSES, sign_label
from core.reports.shared.escaping import escape
from core.review.corrections import DISMISSED, Correction, name_of
from core.signs.concepts import title
from core.signs.result import Sign
from pages.widgets.history.state import Person
from pages.widgets.shared.session import held


@dataclass
class _Correcting:
    """Held, so that a redraw for new findings leaves the dialog open."""

    post: str | None = None


def correct_button(post: str, key: str) -> None:
    st.button(
        "Correct a sign",
        key=f"correct-{key}",
        type="tertiary",
        icon=":material/edit:",
        on_click=partial(setattr, held(_Correcting), "post", post),
    )


def correction_dialog(person: Person) -> None:
    """Once on the page. It draws nothing unless a post's button was pressed."""
    if (post := held(_Correcting).post) and post in person.case.ids:
        _dialog(person, post)


def _close() -> None:
    held(_Correcting).post = None


@st.dialog("Correct a sign", width="medium", on_dismiss=_close)
def _dialog(person: Person, post: str) -> None:
    found = person.reading.posts[person.case.ids.index(post)].found
    for number, sign in enumerate({name_of(given): given for given, _ in found}.values()):
        _sign(person, post, sign, f"{person.case.id}-{post}-{number}")
    st.caption("A dismissed sign is listed at the foot of **Signs**, where it can be put back.")
    if st.button("Done", type="primary"):
        _close()
        st.rerun()


def _sign(person: Person, post: str, given: Sign, key: str) -> None:
    name, theirs = name_of(given), Correction(given.concept, given.status)
    now = person.case.corrections.get(post, {}).get(name, theirs)

    def store(new: Correction) -> None:
        person.case.correct(post, name, None if new == theirs else new)

    def chosen() -> None:
        store(Correction(st.session_state[f"concept-{key}"], st.session_state[f"status-{key}"]))

    st.html(
        f'<p class="pl-said" dir="auto"><q>{escape(given.text)}</q></p>'
        f'<p class="pl-why">The reader gave: {escape(sign_label(given))}.</p>'
    )
    st.session_state[f"concept-{key}"], st.session_state[f"status-{key}"] = now
    concepts = dict.fromkeys([*person.job.findings.concepts, now.concept])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("Sign", concepts, format_func=title, key=f"concept-{key}", on_change=chosen)
        st.selectbox(
            "It is",
            STATUSES,
            format_func=STATUSES.__getitem__,
            key=f"status-{key}",
            on_change=chosen,
        )
        if now == theirs:
            dismiss = partial(store, now._replace(status=DISMISSED))
            st.button("Dismiss it", key=f"dismiss-{key}", on_click=dismiss)
        else:
            st.button("Put it back", key=f"restore-{key}", on_click=partial(store, theirs))
