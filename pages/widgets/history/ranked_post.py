"""One post on the history page."""

from functools import partial

import streamlit as st

from core.caseload.case import Case
from core.ranking.result import RankedPost
from core.reports.ranking.html import left_out_html, post_html
from core.reports.ranking.wording import score_text
from pages.widgets.history.ranking_state import View
from pages.widgets.shared.handoff import explain_post
from pages.widgets.shared.review import mark_control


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
            if st.button(
                "Explain this post",
                key=f"explain-{key}",
                type="tertiary",
                icon=":material/manage_search:",
            ):
                explain_post(post.text)
            st.button(
                "Put it back" if left_out else "Leave it out",
                key=f"{'back' if left_out else 'leave'}-{key}",
                type="tertiary",
                icon=":material/visibility:" if left_out else ":material/visibility_off:",
                on_click=partial(case.left_out.discard, name)
                if left_out
                else partial(_leave_out, case, name, post.score_without, scored),
                disabled=post.score_without is None,
            )
            st.space("stretch")
            mark_post(case, name, f"Your mark for post {place}", listing)


def mark_post(case: Case, name: str, label: str, listing: str) -> None:
    """The control for the mark of the post with this id."""
    key = f"mark-{listing}-{case.id}-{name}"
    mark_control(label, key, case.marks.get(name), partial(case.mark, name))


def _leave_out(case: Case, name: str, score: float | None, scored: bool) -> None:
    """The score may have scrolled out of sight, so a toast says where it moved."""
    if score is not None:
        case.left_out.add(name)
        st.toast(f"Left out. The score is now {score_text(score)}." if scored else "Left out.")
