"""The buttons that download a result with its review."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from threading import Semaphore
from typing import TypeVar

import streamlit as st

from core.caseload.case import Case
from core.phrases.sheet import Sheet
from core.reports.shared.review import masked_review
from core.review.record import Review
from pages.widgets.shared.served import served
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
    pending: Counter[str] = field(default_factory=Counter)
    masked: bool = False


def downloads(
    subject: Case | Sheet,
    shown: Shown,
    writers: Mapping[str, Callable[[Shown, Review], str]],
    masked: Callable[[Shown], Shown],
    review: Callable[[], Review],
) -> None:
    """The masking option, and a button for each kind of file."""
    name, masks = file_name(subject, mask_option()), masking()

    def write(kind: str) -> str:
        if masks():
            return writers[kind](masked(shown), masked_review(review()))
        return writers[kind](shown, review())

    with st.container(horizontal=True):
        for kind, (label, mime) in FILES.items():
            download(label, f"{name}.{kind}", mime, partial(write, kind), key=kind)


def mask_option() -> bool:
    clicks = held(_Clicks)
    clicks.masked = st.checkbox(
        "Mask handles, e-mail addresses, phone numbers and links",
        key=fresh_key("mask"),
        help="In the downloads. Names and places stay, so the text is not anonymous.",
        persist_state="session",
    )
    return clicks.masked


def masking() -> Callable[[], bool]:
    """Whether to mask, for a file that is written later."""
    clicks = held(_Clicks)
    return lambda: clicks.masked


def download(
    label: str, name: str, mime: str, write: Callable[[], str], key: str | None = None
) -> None:
    """A button. Draw it after every control that its file depends on."""
    clicks, key = held(_Clicks), key or label
    while clicks.pending[key]:  # every callback has run by now, so the workspace is up to date
        clicks.pending[key] -= 1
        clicks.arrived.release()

    def when_ready() -> str:
        if not clicks.arrived.acquire(timeout=PATIENCE):
            clicks.pending.clear()
        return write()

    # A callable, so that the server holds no copy of a file that nobody asked for.
    click = partial(clicks.pending.update, [key])
    st.download_button(label, served(when_ready, name, mime), name, mime, key=key, on_click=click)


def file_name(subject: Case | Sheet, masked: bool) -> str:
    """No two people's reports have the same name, even with their own names hidden."""
    name = "post" if isinstance(subject, Sheet) else "person" if masked else subject.history.person
    return "-".join(["phraselens", *re.findall(r"[^\W_]+", name[:40]), subject.id[:6]])
