"""One post of the attention ranking."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import streamlit as st

from core.ranking.result import RankedPost, Ranking
from core.ranking.what_if import leave_out
from core.reports.ranking.html import left_out_html, post_html
from core.reports.ranking.wording import score_text
from pages.widgets.history.cards import note_box
from pages.widgets.history.state import Person
from pages.widgets.shared.clicks import pressed
from pages.widgets.shared.handoff import explain_post
from pages.widgets.shared.session import held

SCROLL = Path(__file__).with_name("scroll.js").read_text(encoding="utf-8")


@dataclass
class _Explained:
    """How often the visitor has left the ranking to explain a post."""

    times: int = 0


class View:
    """One person as one ranker sees them."""

    def __init__(self, person: Person, whole: Ranking) -> None:
        self.person, self.case, self.whole = person, person.case, whole
        self.left_out = person.case.review().left_out
        self.ranking = leave_out(whole, self.left_out)
        self.places = {post.index: place for place, post in enumerate(whole.posts, 1)}
        """A post keeps its number when others are left out, here and in the reports."""


def draw_post(post: RankedPost, view: View, listing: str = "posts") -> None:
    """The whole post, its part in the score, and what can be done with it.

    A page that lists a post twice names each ``listing``.
    """
    case, name, place = view.case, view.case.ids[post.index], view.places[post.index]
    key, left_out = f"{listing}-{case.id}-{name}", post.index in view.left_out
    with st.container(border=True, gap="xsmall"):
        scored = view.ranking.readable
        st.html(left_out_html(post, place) if left_out else post_html(post, place, scored=scored))
        with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
            if pressed(
                "Explain this post",
                key=f"explain-{key}",
                type="tertiary",
                icon=":material/manage_search:",
            ):
                held(_Explained).times += 1
                explain_post(post.text, case.id)
            st.button(
                "Count it again" if left_out else "Score without it",
                key=f"{'back' if left_out else 'leave'}-{key}",
                type="tertiary",
                icon=":material/visibility:" if left_out else ":material/visibility_off:",
                on_click=partial(_leave_out, view, post, out=not left_out),
                disabled=post.score_without is None,
            )
            st.space("stretch")
            note_box(view.person, view.person.reading.posts[post.index], (), key)


def keep_scroll() -> None:
    """Draw this after the posts. On a return from "Explain this post" it scrolls back to there."""
    st.components.v2.component("scroll", js=SCROLL)(key="scroll", data=held(_Explained).times)


def _leave_out(view: View, post: RankedPost, *, out: bool) -> None:
    """The score may have scrolled out of sight, so a toast says where it moved."""
    view.case.on(view.case.ids[post.index]).left_out = out
    if out and post.score_without is not None and view.ranking.readable:
        st.toast(f"Without that post the score is {score_text(post.score_without)}.")
