"""The note for the record, and saving the review."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from core.caseload import saved
from core.reports.review import note
from core.reports.shared.escaping import escape
from core.wording import date_text
from pages.widgets.history.cards import page_of, pager
from pages.widgets.history.ranking_record import earlier_posts
from pages.widgets.history.state import Person
from pages.widgets.shared.downloads import download, file_name, mask_option, masking
from pages.widgets.shared.review import notes_box
from pages.widgets.shared.session import held


@dataclass
class _Lock:
    """The file is written on another thread, which cannot see the widgets."""

    passphrase: str = ""


def draw_note(person: Person) -> None:
    work, result = st.columns([2, 3], gap="large")
    with work:
        notes_box(person.case, height=160)
        with st.container(gap="xsmall"):
            _ticked(person)
        earlier_posts(person.case)
        with st.container(border=True, gap="xsmall"):
            _save(person)
    with result:
        _note(person)


def _ticked(person: Person) -> None:
    case = person.case
    posts = case.earlier | dict(zip(case.ids, case.history.posts, strict=True))
    ticks = [(name, text) for name in posts for text in case.ticks.get(name, ())]
    if not ticks:
        st.caption("Tick **Add to note** beside a quotation, and it appears in the note.")
    for name, text in page_of(ticks, f"ticks-{case.id}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            quote = escape(f"{date_text(posts[name].date)}: {text[:160]}{'…' * (len(text) > 160)}")
            st.html(f'<span class="pl-quote pl-small" dir="auto">{quote}</span>')
            remove = partial(case.tick, name, [text], ticked=False)
            st.button("Remove", f"untick-{name}-{hash(text)}", type="tertiary", on_click=remove)
    pager(ticks, f"ticks-{case.id}")


def _note(person: Person) -> None:
    case, history, masks = person.case, person.case.history, masking()

    def write(writer: Callable[..., str]) -> str:
        """By the history that was read, whatever has been opened since."""
        then = case if case.history is history else case.as_of(history)
        return writer(person.reading, then, masked=masks())

    text, masked = st.container(), mask_option()
    text.code(write(note.as_text), language=None, wrap_lines=True)
    name = f"{file_name(case, masked)}-note"
    with st.container(horizontal=True):
        download("Note (text)", f"{name}.txt", "text/plain", partial(write, note.as_text))
        download("Report to print", f"{name}.html", "text/html", partial(write, note.as_html))
    st.caption(
        "The report is this note with the chart. Neither quotes anything you did not choose."
    )


def _save(person: Person) -> None:
    case, lock = person.case, held(_Lock)
    st.html('<h2 class="pl-part">Save this review</h2>')
    st.caption(
        "One file with all the posts, unmasked, and your work. To reopen it, choose **Upload "
        "files**, and add a newer export if you have one."
    )
    lock.passphrase = st.text_input(
        "Passphrase (optional, and it cannot be recovered)",
        type="password",
        key=f"passphrase-{case.id}",
        persist_state="session",
    )
    download(
        "Save with the passphrase" if lock.passphrase else "Save the review",
        file_name(case, masked=bool(lock.passphrase)) + saved.SUFFIX,
        "application/octet-stream",
        lambda: saved.save(case, lock.passphrase),
        key="save",
    )
