"""The reading list, beside what has changed."""

from collections.abc import Sequence

import streamlit as st

from core.reports.review import html, wording
from core.reports.signs.wording import READ_FIRST
from core.review.result import Entry
from core.signs.concepts import PRESENT
from core.wording import count_text
from pages.widgets.history.cards import entry_card, page_of, pager
from pages.widgets.history.state import Person
from pages.widgets.shared.review import notes_box
from pages.widgets.shared.tabs import open_fold


def draw_reading_list(person: Person) -> None:
    reading = person.reading
    entries, beside = st.columns([13, 6], gap="medium")
    with entries:
        urgent = [entry for entry in reading.entries if entry.read_first]
        with st.container():
            if urgent:
                _listed(person, urgent, READ_FIRST, f"{READ_FIRST}: {_count(urgent)}")
            elif absence := wording.absence(reading):
                st.info(absence)
        with st.container():
            _outside(person, expanded=not urgent)
        if others := reading.entries[len(urgent) :]:
            _listed(person, others, wording.THEN, wording.THEN)
        st.caption(f"{wording.CAN_MISS} Every post is under **Search**.")
    with beside:
        with st.container(gap="xsmall"):
            _changes(person)
        notes_box(person.case)


def _listed(person: Person, entries: Sequence[Entry], name: str, heading: str | None) -> None:
    name = f"{name}-{person.case.id}"
    with st.container(gap="xsmall"):
        if heading:
            st.html(f'<h2 class="pl-part">{heading}</h2>')
        for entry in page_of(entries, name):
            entry_card(person, entry)
        pager(entries, name)


def _outside(person: Person, *, expanded: bool) -> None:
    """No date hides a read-first sign. With none within the dates, they open by themselves."""
    if outside := person.reading.outside:
        label, key = wording.outside_text(person.reading), f"outside-{person.case.id}-{expanded}"
        if fold := open_fold(label, key, at_first=expanded):
            with fold:
                _listed(person, outside, "outside", None)


def _changes(person: Person) -> None:
    reading, case = person.reading, person.case
    heading = "Since the last appointment" if reading.since else "Signs of their own"
    st.html(f'<h2 class="pl-part">{heading}</h2>')
    if reading.since:
        st.html(html.lines_html(reading.changes))
    else:
        if any(summary.status == PRESENT for summary in reading.signs):
            st.html(html.signs_html(reading))
        elif not reading.counts.waiting:
            st.html(html.lines_html(["None was marked."]))
        st.caption("Set **Last appointment** to see what is new.")
    if case.restored:
        new = count_text(len(case.new))
        st.html(html.lines_html([f"Not in the saved review: {new}. Search lists them."]))


def _count(entries: Sequence[Entry]) -> str:
    return count_text(wording.posts_in(entries))
