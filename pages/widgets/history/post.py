"""One post, whole, in a dialog where its signs can be corrected and missed ones added."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any

import streamlit as st

from core.reports.review import html
from core.reports.review.wording import STATUSES, sign_label
from core.reports.shared.escaping import visible
from core.review.posts import ReadPost
from core.review.work import Correction, Judged, Work, words_of
from core.signs.concepts import DETAILS, PRESENT, SUICIDE, title
from pages.widgets.history.cards import note_box
from pages.widgets.history.state import Person, page_state, save
from pages.widgets.shared.controls import choose, pressed
from pages.widgets.shared.messages import heading, markup
from pages.widgets.shared.session import explain_post

Kind = tuple[str, str | None]
"""A concept, and its detail."""


def post_dialog(person: Person) -> None:
    """Draw the post that was opened, if any. Call it once on the page."""
    if (name := page_state().post) and name in person.case.ids:
        _dialog(person, name)


def _close() -> None:
    page_state().post = None


@st.dialog("The whole post", width="large", on_dismiss=_close)
def _dialog(person: Person, name: str) -> None:
    save()  # a dialog's controls run only the dialog again
    case, reading, key = person.case, person.reading, f"whole-{person.case.id}-{name}"
    if name not in case.ids:  # another tab has removed it
        st.rerun()
    post = reading.posts[case.ids.index(name)]
    spans = tuple((sign.start, sign.end) for sign in post.signs)
    st.html(html.post_html(post, spans, len(post.text)))
    for earlier in reversed(case.work.get(name, Work()).wordings):
        markup('<p class="pl-why">Before it was edited: <q>{{ t }}</q></p>', t=earlier)
    kinds: list[Kind] = [
        (concept, detail)
        for concept in reading.concepts
        for detail in (DETAILS if concept == SUICIDE else [None])
    ]
    if post.found:
        heading("Its signs")
    for number, judged in enumerate({j.as_correction().key: j for j in post.found}.values()):
        _sign(case.on(name), judged, kinds, f"{number}-{key}")
    if post.sentences:
        heading("Add a sign that the model missed")
        _add(case.on(name), post, kinds, key)
    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        note_box(person, post, spans, key)
        icon = ":material/manage_search:"
        if pressed("Explain this post", f"to-phrases-{key}", type="tertiary", icon=icon):
            _close()
            explain_post(post.text, case.id)
        st.space("stretch")
        if pressed("Done", f"done-{key}", type="primary"):
            _close()
            st.rerun()


def _titled(kinds: Iterable[Kind]) -> dict[Kind, str]:
    return {kind: title(kind[0]) + f" ({kind[1]})" * bool(kind[1]) for kind in kinds}


def _sign(work: Work, judged: Judged, kinds: Sequence[Kind], key: str) -> None:
    now, given = judged.as_correction(), judged.given
    whose = f"The model gave: {sign_label(given)}." if given else "You added this."
    said = attrgetter("concept", "status", "detail")
    if given and judged.correction and said(given) == said(now):
        whose += " You confirmed it."

    def change(**parts: Any) -> None:
        work.correct(replace(now, **parts))

    def change_kind(kind: Kind) -> None:
        change(concept=kind[0], detail=kind[1])

    with st.container(border=True, gap="xsmall"):
        markup('<p class="pl-said" dir="auto"><q>{{ text }}</q></p>', text=judged.sign.text)
        markup('<p class="pl-why">{{ whose }}</p>', whose=whose)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            kind = now.concept, now.detail
            choose("Sign", f"kind-{key}", _titled([*kinds, kind]), kind, change_kind)
            choose("It is", f"status-{key}", STATUSES, now.status, lambda s: change(status=s))
            if judged.correction:
                st.button("Undo", key=f"undo-{key}", on_click=partial(work.withdraw, now))
            else:
                st.button("Confirm", key=f"confirm-{key}", on_click=partial(work.correct, now))


def _add(work: Work, post: ReadPost, kinds: Sequence[Kind], key: str) -> None:
    sentences = list(dict.fromkeys(words_of(post.text[a:b]) for a, b in post.sentences))

    def add() -> None:
        sentence, (concept, detail) = (st.session_state[f"{box}-{key}"] for box in ("in", "new"))
        work.correct(Correction(sentence, concept, concept, PRESENT, detail))
        st.session_state[f"new-{key}"] = None

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("Sentence", sentences, format_func=visible, key=f"in-{key}")
        kind = st.selectbox(
            "Missed sign", kinds, None, _titled(kinds).__getitem__, key=f"new-{key}"
        )
        st.button("Add the sign", on_click=add, disabled=not kind)
