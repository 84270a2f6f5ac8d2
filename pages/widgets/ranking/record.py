"""A person's notes and downloads. The marks are made beside each post."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from core.ranking.result import Ranking
from core.reports.ranking import export
from core.reports.ranking.masking import masked_ranking
from core.reports.ranking.wording import date_text
from core.reports.shared.escaping import escape
from core.review.case import Case
from core.review.record import Review
from pages.widgets.ranking.post import mark_post
from pages.widgets.shared.downloads import downloads
from pages.widgets.shared.review import notes_box


def keep_a_record(case: Case, whole: Ranking | None, top: int = 0) -> None:
    """With no ranking there is no report, but the work stays in view."""
    history = case.history

    def review() -> Review:
        """By its places in the history that was ranked, whatever has been opened since."""
        if case.history is history:
            return case.review()
        then = replace(case, marks=dict(case.marks), left_out=set(case.left_out))
        then.update(history)
        return then.review()

    with st.container(border=True):
        st.header("Keep a record", anchor=False)
        _earlier_posts(case)
        notes_box(case)
        if whole:
            writers: dict[str, Callable[[Ranking, Review], str]] = {
                "html": partial(export.as_html, top=top),
                "csv": export.as_csv,
                "json": export.as_json,
            }
            downloads(case, whole, writers, masked_ranking, review)


def _earlier_posts(case: Case) -> None:
    with st.container():
        if earlier := case.earlier_marks():
            st.caption("You marked these, and they are no longer among this person's posts.")
        for number, (name, post) in enumerate(earlier.items(), 1):
            text = escape(f"{date_text(post.date)}: {post.text}" if post.date else post.text)
            with st.container(horizontal=True, vertical_alignment="center"):
                st.html(f'<span class="pl-quote" dir="auto">{text}</span>')
                mark_post(case, name, f"Your mark for earlier post {number}", "earlier")
