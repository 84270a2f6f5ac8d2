"""Each sign, with its dated quotations."""

import streamlit as st

from core.reports.review import wording
from core.review.summary import SignSummary, by_post
from core.signs.concepts import title
from pages.widgets.history.cards import quotations_card
from pages.widgets.history.controls import heading, notes_box, paged
from pages.widgets.history.state import Person
from pages.widgets.shared.messages import literal
from pages.widgets.shared.tabs import open_fold

A_PAGE = 5


def draw_signs(person: Person) -> None:
    """The writer's own on the left, and apart from them those that are not theirs, or not now."""
    groups = wording.grouped(person.reading)
    own = [name for name in groups if name in wording.GROUPS[:3]]
    sides = [side for side in (own, [name for name in groups if name not in own]) if side]
    with st.container():
        if not groups:
            st.info(wording.NO_SIGNS if person.reading.counts.posts else wording.NO_POSTS)
            sides = [[]]
        for names, column in zip(sides, st.columns([3, 2][: len(sides)], gap="large"), strict=True):
            for name in names:
                with column.container(gap="xsmall"):
                    heading(name)
                    for summary in groups[name]:
                        _sign(person, summary)
        if person.reading.counts.outside:
            dates = wording.dates_text(person.reading.dates)
            st.caption(f"These are the signs {dates}. **Other dates** can show them all.")
        if person.reading.outside:
            st.caption(f"{wording.outside_text(person.reading)}: see **Reading list**.")
        st.caption(wording.CAN_MISS)
    notes_box(person.case)


def _sign(person: Person, summary: SignSummary) -> None:
    name = f"{summary.concept}-{summary.status}-{person.case.id}"
    label = f"**{literal(title(summary.concept))}** · {wording.seen_text(summary)}"
    if fold := open_fold(label, f"fold-{name}", at_first=summary.read_first):
        posts = by_post(summary.quotations)
        with fold.container(gap="xsmall"):
            paged(posts, name, lambda found: quotations_card(person, found), A_PAGE)
