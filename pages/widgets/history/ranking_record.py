"""A person's notes and downloads. The marks are made beside each post."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from core.caseload.case import Case
from core.ranking.result import Ranking
from core.reports.ranking import export
from core.reports.ranking.masking import masked_ranking
from core.reports.ranking.wording import date_text
from core.reports.shared.escaping import escape
from core.review.record import Review
from pages.widgets.history.ranked_post import mark_post
from pages.widgets.shared.downloads import downloads
from pages.widgets.shared.review import notes_box


def keep_a_record(case: Case, whole: Ranking | None, top: int = 0) -> None:
    """With no ranking there is no report, but the work stays in view."""
    history = case.history

    def review() -> Review:
        """By its places in the history that was ranked, whatever has been opened since."""
        return within_dates(case if case.history is history else case.as_of(history))

    with st.container(border=True):
        st.header("Keep a record", anchor=False)
        earlier_posts(case)
        notes_box(case)
        if whole:
            writers: dict[str, Callable[[Ranking, Review], str]] = {
                "html": partial(export.as_html, top=top),
                "csv": export.as_csv,
                "json": export.as_json,
            }
            downloads(case, whole, writers, masked_ranking, review)


def within_dates(case: Case) -> Review:
    """A marked post outside the dates is in no ranking, so it joins those that are gone."""
    review, posts = case.review(), case.history.posts
    marked = [
        (post.text, review.marks[index])
        for index, post in enumerate(posts)
        if index in review.marks and not case.dates.shows(post.date)
    ]
    return replace(review, left_out=case.left_out_in_view(), earlier=(*review.earlier, *marked))


def earlier_posts(case: Case) -> None:
    with st.container():
        if earlier := case.earlier_marks():
            st.caption("You marked these, and they are no longer among this person's posts.")
        for number, (name, post) in enumerate(earlier.items(), 1):
            text = escape(f"{date_text(post.date)}: {post.text}" if post.date else post.text)
            with st.container(horizontal=True, vertical_alignment="center"):
                st.html(f'<span class="pl-quote" dir="auto">{text}</span>')
                mark_post(case, name, f"Your mark for earlier post {number}", "earlier")
