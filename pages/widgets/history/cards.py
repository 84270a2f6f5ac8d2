"""A post or a quotation, with what a clinician can do with it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.caseload.case import Case
from core.ranking.result import Spans
from core.reports.review import html, wording
from core.reports.signs.wording import in_reading_order
from core.review.posts import ReadPost
from core.review.result import THEN, UNREAD, Entry
from core.review.summary import Quotation
from core.review.work import DISMISSED, Item, Judged, Work, words_of
from core.signs.concepts import PRESENT
from pages.widgets.history.state import Person, page_state
from pages.widgets.shared.controls import bound
from pages.widgets.shared.typed import text_box


def entry_card(person: Person, entry: Entry) -> None:
    """A post's signs say why it is listed. One with none gets the reason in words."""
    own = [judged for judged in entry.found if judged.sign.status == PRESENT]
    why = wording.repeats_text(entry) if own or entry.part == UNREAD else wording.why_text(entry)
    look = "urgent" if entry.read_first else "unsure" if entry.questions else "plain"
    drawn = html.quoted_html(entry, entry.spans, why=why)
    row, key = _card(person, entry, entry.spans, f"{look}-entry", drawn, own)
    if entry.part != THEN or entry.questions:
        with row:
            _read_box(person, [entry, *entry.repeats], key)


def post_card(person: Person, post: ReadPost, spans: Spans = (), listing: str = "post") -> None:
    """Draw the part of a post that surrounds the spans, or else its first sign."""
    spans = spans or tuple((sign.start, sign.end) for sign in post.signs)
    look = "urgent" if post.read_first else "plain"
    _card(person, post, spans, f"{look}-{listing}", html.post_html(post, spans))


def quotations_card(person: Person, found: Sequence[Quotation]) -> None:
    """What one post says of one sign."""
    post, signs = found[0].post, [quotation.sign for quotation in found]
    spans = tuple(sorted({(sign.start, sign.end) for sign in signs}))
    own = [judged for judged in post.found if judged.sign in signs]
    listing = f"sign-{signs[0].concept}-{signs[0].status}"
    _card(person, post, spans, listing, html.quoted_html(post, spans), own)


def note_box(person: Person, post: ReadPost, spans: Spans, key: str) -> None:
    """The tick that puts a post in the note, for the sake of the sentences at these spans."""
    case, name = person.case, person.case.ids[post.index]
    item = case.work.get(name, Work()).item
    touched = (s for s in post.sentences if any(a < s[1] and s[0] < b for a, b in spans))
    quotes = [words_of(post.text[start:end]) for start, end in touched]

    def store(ticked: bool) -> None:
        case.on(name).item = (case.on(name).item or Item(quotes)) if ticked else None

    written = bool(item and item.written_on)
    st.checkbox(
        "Add to note",
        disabled=written,
        help="You have written on this. It can be removed under **Note**." if written else None,
        **bound(f"tick-{key}", bool(item), store),
    )


def notes_box(case: Case, height: int = 80) -> None:
    """Each appointment has a box of its own, so that no text lingers into the next."""
    name = f"notes-{case.id}-{len(case.appointments)}"
    text_box("Your notes", name, case.notes, lambda t: setattr(case, "notes", t), height=height)


def open_button(person: Person, post: ReadPost, key: str, label: str = "Open the post") -> None:
    st.button(
        label,
        key=f"open-{key}",
        type="tertiary",
        icon=":material/open_in_full:",
        on_click=partial(setattr, page_state(), "post", person.case.ids[post.index]),
    )


def _card(
    person: Person,
    post: ReadPost,
    spans: Spans,
    listing: str,
    drawn: str,
    signs: Sequence[Judged] = (),
) -> tuple[DeltaGenerator, str]:
    """Give the card's last row, to which more can be added, and a key for its controls."""
    key = f"{listing}-{person.case.id}-{person.case.ids[post.index]}"
    with st.container(border=True, gap="xxsmall", key=f"card-{key}"):
        st.html(drawn)
        if signs:
            _signs(person, post, signs, key)
        with (row := st.container(horizontal=True, gap="medium", vertical_alignment="center")):
            note_box(person, post, spans, key)
            open_button(person, post, key)
    return row, key


def _read_box(person: Person, posts: Sequence[ReadPost], key: str) -> None:
    """Near-duplicates are reviewed with the post that stands for them."""
    case, read = person.case, all(post.reviewed for post in posts)
    names = [case.ids[post.index] for post in posts]

    def store(ticked: bool) -> None:
        for work in map(case.on, names):
            work.read, work.settled = ticked, work.settled and ticked

    noted = read and bool(case.work.get(names[0], Work()).item)
    st.checkbox("Reviewed", disabled=noted, **bound(f"read-{key}", read, store))


def _signs(person: Person, post: ReadPost, found: Sequence[Judged], key: str) -> None:
    """A tag for each kind of sign, with the clinician's word on it or the means to give one.

    A possible sign gets none where the post states the very same firmly.
    """
    firm = {(j.sign.concept, j.sign.detail) for j in found if j.sign.firm}
    found = [j for j in found if j.sign.firm or (j.sign.concept, j.sign.detail) not in firm]
    kinds = wording.by_label(in_reading_order(judged.sign for judged in found))
    with st.container(horizontal=True, gap="small", key=f"signs-{key}"):
        for number, same in enumerate(kinds):
            with st.container(
                horizontal=True, gap="xsmall", vertical_alignment="center", width="content"
            ):
                st.html(html.REVIEW.tag(same[0], "?" * (not same[0].firm)), width="content")
                _verdict(person, post, [j for j in found if j.sign in same], f"{number}-{key}")


def _verdict(person: Person, post: ReadPost, found: Sequence[Judged], key: str) -> None:
    """Confirm or dismiss these signs of a post in one click, or take that back."""
    case, name = person.case, person.case.ids[post.index]

    def judge(*, dismiss: bool) -> None:
        for correction in (judged.as_correction() for judged in found):
            case.on(name).correct(replace(correction, status=DISMISSED) if dismiss else correction)
        if dismiss:
            st.toast("Dismissed. It is at the foot of **Signs**, where it can be put back.")

    def undo() -> None:
        for judged in found:
            case.on(name).withdraw(judged.as_correction())

    if found[0].sign.status == DISMISSED:
        st.button("Put it back", key=f"undo-{key}", type="tertiary", on_click=undo)
    elif all(judged.correction for judged in found):
        st.caption("Confirmed", width="content")
        st.button("Undo", key=f"undo-{key}", type="tertiary", on_click=undo)
    else:
        for label, dismiss in (("Confirm", False), ("Dismiss", True)):
            click = partial(judge, dismiss=dismiss)
            st.button(label, key=f"{label}-{key}", type="tertiary", on_click=click)
