"""Choosing the posts, the ranker and the person."""

import re
from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.histories.history import History
from core.ranking.demos import ABOUT, DEMOS
from core.ranking.rank import Ranking
from core.registry import catalogue
from core.registry.kinds import Role
from pages.widgets.ranking.state import Source, remember, sources
from pages.widgets.ranking.upload import uploaded_histories
from pages.widgets.shared.session import fresh_key

DEMO, UPLOAD, PASTE = "Demo histories", "Upload files", "Paste posts"
PASTE_CHARACTERS = 2_000_000


def choose_ranker() -> str:
    """The name or folder of the chosen ranker."""
    offered = catalogue.offered(Role.RANKER)
    return st.selectbox(
        "Model",
        offered,
        format_func=lambda name: offered[name].title,
        key=fresh_key("people_ranker"),
        persist_state="session",
        width=190,
    )


def choose_kind() -> str:
    return st.segmented_control(
        "Posts from",
        [DEMO, UPLOAD, PASTE],
        default=DEMO,
        required=True,
        key=fresh_key("people_source"),
        persist_state="session",
    )


def source_of(kind: str) -> Source | None:
    """Draw whatever this kind of source needs, and give its people."""
    with st.container():
        if kind == DEMO:
            remember(DEMO, DEMOS, ABOUT)
        elif kind == UPLOAD:
            remember(UPLOAD, uploaded_histories())
        else:
            _paste()
    return sources().get(kind)


def _paste() -> None:
    text = st.text_area(
        "One person's posts, with a blank line between posts",
        height=180,
        key=fresh_key("people_paste"),
        persist_state="session",
    )
    st.button("Rank these posts", type="primary")  # leaving the box is what sends its text
    if len(text) > PASTE_CHARACTERS:
        st.error(f"That is past the limit of {PASTE_CHARACTERS:,} characters. Upload it as a file.")
        text = ""
    elif not text.strip():
        st.info("There are no posts yet, so there is no score.")
    posts = [post.strip() for post in re.split(r"\n\s*\n", text) if post.strip()]
    remember(PASTE, [History.from_texts(posts, "Pasted posts")] if posts else None)


def choose_person(
    source: Source, rankings: Sequence[Ranking | None], top_row: DeltaGenerator
) -> int:
    """With several people: a box to pick one from, and an overview whose rows pick too."""
    if len(source.people) == 1:
        return 0
    key, table = f"people_person_{source.key}", f"people_overview_{source.key}"

    def pick_row() -> None:
        for row in st.session_state[table]["selection"]["rows"]:
            st.session_state[key] = row

    with st.expander(f"Overview of {len(source.people):,} people", expanded=not source.about):
        st.dataframe(
            [_row(*pair) for pair in zip(source.people, rankings, strict=True)],
            hide_index=True,
            column_config={
                "Score": st.column_config.NumberColumn(format="%.2f"),
                "First post": st.column_config.DateColumn(format="D MMM YYYY"),
                "Last post": st.column_config.DateColumn(format="D MMM YYYY"),
            },
            placeholder="–",
            key=table,
            on_select=pick_row,
            selection_mode="single-row",
            alt="Each person's number of posts and score",
        )
        st.caption("Click a heading to sort, or tick a row to read that person's posts.")
    names = [history.person for history in source.people]
    labels = [f"{name}: {about}" for name, about in zip(names, source.about, strict=False)] or names
    return (top_row if source.about else st.container()).selectbox(
        "Person (these posts are model-written, not real)" if source.about else "Person",
        range(len(names)),
        format_func=labels.__getitem__,
        key=key,
        persist_state="session",
        width=560,
    )


def _row(history: History, ranking: Ranking | None) -> dict[str, object]:
    dates = [post.date.date() for post in history.posts if post.date]
    return {
        "Person": history.person,
        "Score": ranking and min(max(ranking.score, 0.01), 0.99),  # never rounded to certainty
        "Posts": len(history.posts),
        "Skipped": len(history.skipped),
        "First post": min(dates, default=None),
        "Last post": max(dates, default=None),
    }
