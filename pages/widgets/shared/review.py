"""The clinician's marks and notes, and the downloads that carry them."""

import hashlib
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import streamlit as st

from core.phrases.result import Result
from core.ranking.result import Ranking
from core.reports.phrases import export as post_export
from core.reports.phrases import wording
from core.reports.phrases.masking import masked_result
from core.reports.ranking import export as person_export
from core.reports.ranking.masking import masked_ranking
from core.reports.shared import masking
from core.review.record import MARKS, Review
from pages.widgets.shared.session import fresh_key

Subject = TypeVar("Subject", Result, Ranking)
FILES = {
    "html": ("Report (HTML)", "text/html"),
    "csv": ("Table (CSV)", "text/csv"),
    "json": ("Data (JSON)", "application/json"),
}
NOTES_IN_FLIGHT = 0.4
"""Seconds. The click that asks for a download is often also what sends the notes just typed."""


@dataclass
class _Draft:
    """A review as it stands. A download reads it late, from a thread with no session state."""

    notes: str = ""
    marks: dict[int | tuple[int, int], str] = field(default_factory=dict)
    masked: bool = False


def subject_key(name: str, *texts: str) -> str:
    """A widget key for one post or person. Keys reach the browser, so it holds none of the text."""
    digest = hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()
    return fresh_key(f"{name}-{digest[:16]}")


def mark_control(subject: str, item: int | tuple[int, int], label: str) -> None:
    """Relevant or not. The mark outlives the control, which comes and goes with the settings."""
    marks, key = _draft(subject).marks, f"{subject}-{item}"

    def record() -> None:
        marks.pop(item, None)
        if chosen := st.session_state[key]:
            marks[item] = chosen

    st.session_state[key] = marks.get(item)
    st.segmented_control(label, MARKS, key=key, on_change=record, label_visibility="collapsed")


def review_post(result: Result) -> None:
    """Marks for the phrases, then notes and downloads."""
    subject = subject_key("post", result.text)
    with st.container(border=True):
        st.header("Keep a record", anchor=False)
        shown = wording.evidence(result).values()
        phrases = {(p.start, p.end): p.text for found in shown for p in found.phrases}
        for number, (span, text) in enumerate(sorted(phrases.items()), 1):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.container().text(" ".join(text.split()), width="stretch")
                mark_control(subject, span, f"Your mark for phrase {number}")
        writers = {
            "html": post_export.as_html,
            "csv": post_export.as_csv,
            "json": post_export.as_json,
        }
        _notes_and_downloads(subject, "post", result, writers, masked_result)


def review_person(subject: str, ranking: Ranking, top: int) -> None:
    """Notes and downloads. The marks are made beside each post, with ``mark_control``."""
    with st.container(border=True):
        st.header("Keep a record", anchor=False)
        writers: dict[str, Callable[[Ranking, Review], str]] = {
            "html": partial(person_export.as_html, top=top),
            "csv": person_export.as_csv,
            "json": person_export.as_json,
        }
        _notes_and_downloads(subject, "person", ranking, writers, masked_ranking)


def _draft(subject: str) -> _Draft:
    draft: _Draft = st.session_state.setdefault(f"{subject}-draft", _Draft())
    return draft


def _notes_and_downloads(
    subject: str,
    name: str,
    result: Subject,
    writers: Mapping[str, Callable[[Subject, Review], str]],
    masked: Callable[[Subject], Subject],
) -> None:
    draft, notes_key, mask_key = _draft(subject), f"{subject}-notes", fresh_key("mask")

    def record() -> None:
        draft.notes, draft.masked = st.session_state[notes_key], st.session_state[mask_key]

    st.text_area("Your notes", key=notes_key, height=80, on_change=record, persist_state="session")
    st.checkbox(
        "Mask handles, e-mail addresses, phone numbers and links",
        key=mask_key,
        help="In the downloads. Names and places stay, so the text is not anonymous.",
        on_change=record,
        persist_state="session",
    )
    record()

    def write(kind: str) -> str:
        time.sleep(NOTES_IN_FLIGHT)
        if draft.masked:
            return writers[kind](masked(result), Review(masking.mask(draft.notes), draft.marks))
        return writers[kind](result, Review(draft.notes, draft.marks))

    with st.container(horizontal=True):
        for kind, (label, mime) in FILES.items():
            # A callable, so that the server holds no copy of a file that nobody asked for.
            st.download_button(label, partial(write, kind), f"phraselens-{name}.{kind}", mime)
