"""The buttons that download a result with its review."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from threading import Semaphore
from typing import TypeVar

import streamlit as st

from core.reports.shared.review import masked_review
from core.review.case import Case
from core.review.record import Review
from core.review.sheet import Sheet
from pages.widgets.shared.session import fresh_key, held

Shown = TypeVar("Shown")
FILES = {
    "html": ("Report (HTML)", "text/html"),
    "csv": ("Table (CSV)", "text/csv"),
    "json": ("Data (JSON)", "application/json"),
}
PATIENCE = 10
"""Seconds after which a file is written even though its click never reached the page."""


@dataclass
class _Clicks:
    """A file is written on another thread, while its click still carries the newest notes here."""

    arrived: Semaphore = field(default_factory=partial(Semaphore, 0))
    pending: int = 0
    masked: bool = False


def downloads(
    subject: Case | Sheet,
    shown: Shown,
    writers: Mapping[str, Callable[[Shown, Review], str]],
    masked: Callable[[Shown], Shown],
    review: Callable[[], Review],
) -> None:
    """The masking option, and a button for each kind of file."""
    clicks = held(_Clicks)
    clicks.masked = st.checkbox(
        "Mask handles, e-mail addresses, phone numbers and links",
        key=fresh_key("mask"),
        help="In the downloads. Names and places stay, so the text is not anonymous.",
        persist_state="session",
    )
    while clicks.pending:  # every callback has run by now, so the workspace is up to date
        clicks.pending -= 1
        clicks.arrived.release()

    def click() -> None:
        clicks.pending += 1

    def write(kind: str) -> str:
        if not clicks.arrived.acquire(timeout=PATIENCE):
            clicks.pending = 0
        if clicks.masked:
            return writers[kind](masked(shown), masked_review(review()))
        return writers[kind](shown, review())

    name = _file_name(subject, clicks.masked)
    with st.container(horizontal=True):
        for kind, (label, mime) in FILES.items():
            # A callable, so that the server holds no copy of a file that nobody asked for.
            st.download_button(
                label, partial(write, kind), f"{name}.{kind}", mime, key=kind, on_click=click
            )


def _file_name(subject: Case | Sheet, masked: bool) -> str:
    """No two people's reports have the same name, even with their own names hidden."""
    name = "post" if isinstance(subject, Sheet) else "person" if masked else subject.history.person
    return "-".join(["phraselens", *re.findall(r"[^\W_]+", name[:40]), subject.id[:6]])
