"""Every post, and ways to find some."""

from collections.abc import Callable

import streamlit as st

from core.review import search
from core.review.posts import ReadPost, newest_first
from core.signs.concepts import title
from core.wording import count_text
from pages.widgets.history.cards import page_of, pager, post_card
from pages.widgets.history.state import Person, readers
from pages.widgets.shared.review import notes_box

ANY, ALL, MEANING = "Any word", "All words", "By meaning"
MOST_CHARACTERS = 300
_HELP = (
    "A word also finds those that start with it: *cut* finds *cutting*. Put a phrase in quotation "
    "marks. **By meaning** works best with a whole sentence, as the person might write it."
)


def draw_search(person: Person) -> None:
    case, reading = person.case, person.reading
    kinds: dict[str, Callable[[ReadPost], bool]] = {
        "All posts": lambda post: True,
        "Not in the saved review": lambda post: post.index in case.new,
        "Marked by you": lambda post: case.ids[post.index] in case.marks,
        "Stressed": lambda post: post.stressed,
        "Undated": lambda post: not post.date,
        "Could not be read": lambda post: not post.readable or bool(post.unread),
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = st.text_input(
            "Search for",
            max_chars=MOST_CHARACTERS,
            help=_HELP,
            key=f"find-{case.id}",
            persist_state="session",
            width=330,
        ).strip()
        way = st.segmented_control(
            "Match",
            [ANY, ALL, MEANING],
            default=ANY,
            required=True,
            key=f"match-{case.id}",
            persist_state="session",
        )
        concepts = st.multiselect(
            "With a sign of",
            person.job.findings.concepts,
            format_func=title,
            placeholder="Any or none",
            key=f"with-{case.id}",
            persist_state="session",
            width=230,
        )
        kind = st.selectbox(
            "Among", kinds, key=f"among-{case.id}", persist_state="session", width=210
        )
    posts = search.with_signs(filter(kinds[kind], reading.in_view), concepts)
    posts.sort(key=newest_first)
    if way == MEANING and query:
        hits = search.by_meaning(posts, readers().meaning_of(query), person.job.findings)
        told = f"The {count_text(len(hits))} nearest in meaning. Even these may be far off."
    else:
        hits = search.by_words(posts, query, every=way == ALL)
        told = f"{len(hits):,} of {count_text(reading.counts.posts)}, the newest first."
    outside = reading.counts.outside
    st.caption(told + f" Outside the dates, and not searched: {outside:,}." * bool(outside))
    name = f"found-{case.id}-{hash((query, way, kind, *concepts))}"
    with st.container(gap="xsmall"):
        for hit in page_of(hits, name):
            post_card(person, hit)
        pager(hits, name)
    notes_box(case)
