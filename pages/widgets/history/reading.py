"""The reading list, beside what has changed."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.caseload.case import Case
from core.reports.review import html, wording
from core.reports.signs.wording import POSSIBLE, READ_FIRST
from core.review import result
from core.review.changes import GONE
from core.review.posts import newest_first
from core.review.result import Entry
from core.review.search import watched
from core.wording import count_text, date_text
from pages.widgets.history.cards import entry_card, notes_box, open_button, post_card
from pages.widgets.history.state import Person
from pages.widgets.shared.controls import open_fold, paged
from pages.widgets.shared.messages import heading, literal
from pages.widgets.shared.typed import text_box

WATCH_CHARACTERS = 2_000
UNSURE = "The model is unsure of these. None is counted until you confirm it."


def draw_reading_list(person: Person) -> None:
    reading = person.reading
    entries, beside = st.columns([13, 7], gap="medium")
    with entries:
        urgent = reading.part(result.FIRST)
        with st.container(gap="xsmall"):
            if urgent:
                heading(f"{READ_FIRST}: {count_text(wording.posts_in(urgent))}")
                _listed(person, urgent, result.FIRST)
            elif absence := wording.absence(reading):
                st.info(absence)
            elif reading.counts.waiting:
                st.info(wording.NONE_YET)
        with st.container(gap="xsmall"):
            if possible := reading.part(result.POSSIBLE):
                heading(POSSIBLE)
                st.caption(UNSURE)
                _listed(person, possible, result.POSSIBLE)
        with st.container(gap="xsmall"):
            _watched(person)
        with st.container():
            _outside(person, expanded=not urgent)
        for part, title in ((result.THEN, wording.THEN), (result.UNREAD, wording.YOURSELF)):
            with st.container(gap="xsmall"):
                if listed := reading.part(part):
                    heading(title)
                    _listed(person, listed, part)
        with st.container():
            _the_others(person)
        st.caption(wording.CAN_MISS)
    with beside:
        with st.container(gap="xsmall", key="changes"):
            _changes(person)
        notes_box(person.case)
        _watch_box(person.case)


def _listed(person: Person, entries: Sequence[Entry], name: str) -> None:
    paged(entries, f"{name}-{person.case.id}", partial(entry_card, person))


def _watched(person: Person) -> None:
    case = person.case
    if not case.watch.strip():
        return
    posts = [post for post in person.reading.posts if post.shown]
    if hits := watched(posts, case.watch, person.task.pipeline.meaning_of, case.records):
        heading(f"On your watch list: {count_text(len(hits))}")
        paged(hits, f"watch-{case.id}", lambda hit: post_card(person, hit.post, hit.spans, "watch"))
    else:
        st.caption("The watch list brings up no post within these dates. It can miss other words.")


def _watch_box(case: Case) -> None:
    with st.expander("Watch list", type="compact"):
        text_box(
            "Words or example sentences, one a line",
            f"watch-{case.id}",
            case.watch,
            partial(setattr, case, "watch"),
            max_chars=WATCH_CHARACTERS,
            placeholder="barcode\nmy drawer\nI walked past the bridge again",
            help="Posts with these words come up in this person's reading list. A sentence of four "
            "words or more also brings up the few posts that are most like it.",
        )
        st.button("Find these", key=f"find-watched-{case.id}")  # leaving the box sends its text


def _outside(person: Person, *, expanded: bool) -> None:
    """No date hides a read-first sign. With none within the dates, they open by themselves."""
    case, reading = person.case, person.reading
    if not (outside := reading.outside):
        return
    posts = [post for entry in outside for post in (entry, *entry.repeats)]
    names = [case.ids[post.index] for post in posts if not post.reviewed]

    def review_all() -> None:
        for name in names:
            case.on(name).read = True

    label, key = wording.outside_text(reading), f"outside-{case.id}-{expanded}"
    if fold := open_fold(label, key, at_first=expanded):
        with fold.container(gap="xsmall"):
            _listed(person, outside, "outside")
            if names[1:]:
                st.button("I have reviewed them all", on_click=review_all)


def _the_others(person: Person) -> None:
    """What the models passed over can matter most, so it is one click away."""
    reading, name = person.reading, f"others-{person.case.id}"
    listed = {post.index for entry in reading.entries for post in (entry, *entry.repeats)}
    others = (post for post in reading.in_view if post.index not in listed and not post.waiting)
    posts = sorted(others, key=newest_first)
    if posts and (fold := open_fold(f"Not picked out: {count_text(len(posts))}", name)):
        with fold.container(gap="xsmall"):
            paged(posts, name, partial(post_card, person, listing="other"))


def _changes(person: Person) -> None:
    reading = person.reading
    heading("Since the last appointment" if reading.since else "What the posts speak of")
    for number, line in enumerate(reading.changed):
        if line.how == GONE:
            fold = st.expander("Found before, and not since", type="compact")
            fold.caption(literal(f"{line.what[0].upper()}{line.what[1:]}."))
            continue
        with st.container(gap=None):
            st.html(html.REVIEW.change(line))
            if line.post:
                when = date_text(line.post.date)
                label = f"Open the post of {when}" if line.post.date else "Open the post"
                open_button(person, line.post, f"change-{number}", label)
    if not reading.since:
        st.caption("Set **Last appointment** to see what is new.")
