"""One post on the history page."""

import streamlit as st

from core.ranking.result import RankedPost
from core.reports.ranking.html import post_html
from core.reports.ranking.wording import score_text
from pages.widgets.ranking.state import Case
from pages.widgets.shared.handoff import explain_post
from pages.widgets.shared.review import mark_control


def draw_post(post: RankedPost, place: int, case: Case) -> None:
    """The whole post, its part in the score, and what can be done with it."""
    key = f"{case.key}_{post.index}"
    with st.container(border=True, gap="xsmall"):
        st.html(post_html(post, place))
        with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
            if st.button(
                "Explain this post",
                key=f"people_explain_{key}",
                type="tertiary",
                icon=":material/manage_search:",
            ):
                explain_post(post.text)
            st.button(
                "Leave it out",
                key=f"people_leave_{key}",
                type="tertiary",
                icon=":material/visibility_off:",
                on_click=_leave_out,
                args=(post, case),
                disabled=post.score_without is None,
            )
            st.space("stretch")
            mark_control(case.key, post.index, f"Your mark for post {place}")


def _leave_out(post: RankedPost, case: Case) -> None:
    """The score may have scrolled out of sight, so a toast says where it moved."""
    if post.score_without is not None:
        case.left_out.add(post.index)
        st.toast(f"Left out. The score is now {score_text(post.score_without)}.")
