"""The note of the coming appointment, closing it, and the notes of earlier ones."""

from datetime import date
from functools import partial
from operator import setitem

import streamlit as st

from core.caseload.appointments import ClinicalNote
from core.caseload.case import Case
from core.reports.review import note
from core.reports.review.html import REVIEW
from core.reports.review.wording import post_title, unreviewed_text
from core.review.result import ReadingList
from core.review.work import Item
from core.wording import date_text
from pages.widgets.history.cards import notes_box
from pages.widgets.history.patient import turn_button
from pages.widgets.history.state import Person, attempt, page_state, today
from pages.widgets.shared.controls import bound, date_box, paged, pressed
from pages.widgets.shared.downloads import download, file_name, mask_option
from pages.widgets.shared.messages import heading, markup
from pages.widgets.shared.typed import text_box

PARTS = ("asked", "said", "action")


def draw_note(person: Person) -> None:
    case = person.case
    if earlier := _choose_earlier(case):
        _written(case, earlier)
        return
    work, result = st.columns(2, gap="large")
    with work:
        _facts(case)
        with st.container(gap="xsmall"):
            heading("Posts in the note")
            if not case.items():
                st.caption("Tick **Add to note** beside a post, and it appears here.")
            paged(case.items(), f"items-{case.id}", lambda pair: _item(person, *pair))
        notes_box(case, height=120)
    with result:
        with st.container(horizontal=True):
            turn_button(person)
            _close_button(person)
        _written(case, _note(person), person.reading)


def _note(person: Person) -> ClinicalNote:
    return note.note_of(person.reading, person.case.draft(), _day(person.case))


def _day(case: Case) -> date:
    return page_state().note_days.get(case.id) or max(today(), case.dates.since or date.min)


def _which_key(case: Case) -> str:
    return f"which-note-{case.id}-{len(case.appointments)}"


def _choose_earlier(case: Case) -> ClinicalNote | None:
    if not (notes := [appointment.note for appointment in case.closed]):
        return None
    labels = [f"Appointment {n}, {date_text(old.day)} (closed)" for n, old in enumerate(notes, 1)]
    place = st.selectbox(
        "Note of",
        range(len(notes), -1, -1),
        format_func=[*labels, "The coming appointment"].__getitem__,
        key=_which_key(case),
        width=300,
    )
    return notes[place] if place < len(notes) else None


def _facts(case: Case) -> None:
    view, name = page_state(), case.id
    case.author = case.author or view.author or str(st.user.get("name") or "")

    def sign(author: str) -> None:
        case.author = view.author = author

    with st.container(horizontal=True):
        st.text_input("Author", **bound(f"author-{name}", case.author, sign))
        date_box(
            "Appointment on", f"day-{name}", _day(case), partial(setitem, view.note_days, name)
        )
    with st.container(horizontal=True):
        st.text_input(
            "What they agreed to share",
            placeholder="Such as: her public Reddit posts, not her messages",
            **bound(f"consent-{name}", case.consent, partial(setattr, case, "consent")),
        )
        store = partial(setattr, case, "consent_day")
        date_box("Agreed on", f"agreed-{name}", case.consent_day, store)


def _item(person: Person, place: int, item: Item) -> None:
    case, post = person.case, person.reading.posts[place]
    name = case.ids[place]
    key = f"{case.id}-{len(case.appointments)}-{name}"

    def store(part: str, text: str) -> None:
        if now := case.on(name).item:
            setattr(now, part, text)

    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True):
            markup(
                '<span class="pl-item" dir="auto"><strong>{{ when }}</strong> '
                "<q>{{ text | truncate(300) }}</q></span>",
                when=post_title(post),
                text=note.passage(post, item),
            )
            remove = partial(setattr, case.on(name), "item", None)
            if item.written_on:
                with st.popover("Remove…", type="tertiary", key=f"ask-{key}"):
                    st.button("Remove it, with what you wrote", key=f"out-{key}", on_click=remove)
            else:
                st.button("Remove", key=f"out-{key}", type="tertiary", on_click=remove)
        for part, column in zip(PARTS, st.columns(len(PARTS), gap="xsmall"), strict=True):
            with column:
                text, label = getattr(item, part), part.capitalize()
                text_box(label, f"notes-{part}-{key}", text, partial(store, part), height=68)


def _close_button(person: Person) -> None:
    case, view, done = person.case, page_state(), person.task.done
    key = f"close-{case.id}-{len(case.appointments)}"
    with st.popover("Close this appointment…", type="primary", key=key):
        st.write(
            f"The note of {date_text(_day(case))} can then be read, but not changed. "
            f"Read-first posts left unreviewed: {unreviewed_text(person.reading)}."
        )
        if not done:
            st.caption("Wait until every post has been read.")
        closing = pressed("Close it", f"{key}-now", type="primary", disabled=not done)
    if closing and attempt(lambda: case.close(_note(person))):  # after every box has been stored
        view.note_days.pop(case.id, None)
        st.session_state[_which_key(case)] = len(case.appointments) - 1  # to copy into a record
        st.rerun()


def _written(case: Case, written: ClinicalNote, reading: ReadingList | None = None) -> None:
    """The note, to copy or to download. With a ``reading``, its chart can be printed too."""
    st.code(note.as_text(written), language=None, wrap_lines=True)
    masks = mask_option()
    if masks:
        st.caption("A masked download says “Hidden” for the person and the source.")
    name = f"{file_name(case, masks)}-note-{written.day}"
    shown = note.masked(written) if masks else written
    chart = ""
    if reading and st.checkbox("Print the chart too", help="It has unconfirmed signs in it."):
        chart = REVIEW.chart(reading, reading.timeline)
    with st.container(horizontal=True):
        download("Note (text)", f"{name}.txt", partial(note.as_text, shown))
        download("Report to print", f"{name}.html", partial(note.as_html, shown, chart))
