"""Every post, and ways to find some."""

from collections.abc import Callable

import streamlit as st

from core.review import search
from core.review.posts import ReadPost, newest_first
from core.signs.concepts import title
from core.wording import count_text
from pages.widgets.history.cards import post_card
from pages.widgets.history.controls import notes_box, paged
from pages.widgets.history.state import Person

ANY, ALL, MEANING = "Any word", "All words", "By meaning"
MOST_CHARACTERS = 300
_HELP = (
    "A word also finds those that start with it: *cut* finds *cutting*. Put a phrase in quotation "
    "marks. **By meaning** works best with a whole sentence, as the person might write it."
)


def draw_search(person: Person) -> None:
    case, reading = person.case, person.reading
    kinds: dict[str, Callable[[ReadPost], bool]] = {
        "Posts within the dates": lambda post: post.shown,
        "Posts of all dates": lambda post: True,
        "Posts that you reviewed": lambda post: post.reviewed,
        "Undated posts": lambda post: not post.date,
        "Could not be read": lambda post: not post.readable or bool(post.unread),
    }
    if reading.has_stress:
        kinds["Stressed posts"] = lambda post: post.stressed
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
            "Only with a sign of",
            reading.concepts,
            format_func=title,
            placeholder="Choose signs",
            key=f"with-{case.id}",
            persist_state="session",
            width=230,
        )
        kind = st.selectbox(
            "Among", kinds, key=f"among-{case.id}", persist_state="session", width=210
        )
    among = list(filter(kinds[kind], reading.posts))
    posts = search.with_signs(among, concepts)
    posts.sort(key=newest_first)
    if way == MEANING and query:
        hits = search.by_meaning(posts, person.task.pipeline.meaning_of(query), case.records)
        told = f"The {count_text(len(hits))} nearest in meaning. Even these may be far off."
    else:
        hits = search.by_words(posts, query, every=way == ALL)
        told = f"{len(hits):,} of {count_text(len(among))}, the newest first."
    others = len(reading.posts) - len(among)
    st.caption(told + f" Not searched: {others:,}." * bool(others))
    name = f"found-{case.id}-{hash((query, way, kind, *concepts))}"
    with st.container(gap="xsmall"):
        paged(hits, name, lambda hit: post_card(person, hit))
    notes_box(case)
