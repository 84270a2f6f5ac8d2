"""The upload box: files in, histories out, with a report and a way to settle what is ambiguous.

Anything that comes from a file goes through st.text, st.dataframe or a select box's options,
which render no Markdown.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.errors import InputError
from core.histories.history import History
from core.histories.options import AmbiguousError, ReadOptions
from core.histories.preview import Preview, preview
from core.histories.read import read_people
from core.histories.report import report
from core.histories.template import TEMPLATE
from pages.widgets.shared.session import fresh_key

FILES = "upload_files"
STATE = "upload_reading"
SKIPS_LISTED = 1000
_ROLES = {"text": "Text", "title": "Title", "person": "Person", "date": "Date"}
_ORDERS = {"Day first (31/01)": True, "Month first (01/31)": False}
_ENCODINGS = {
    "Unicode (UTF-8)": "utf-8",
    "Unicode (UTF-16)": "utf-16-le",
    "Western (Windows)": "cp1252",
    "Western (Mac)": "mac-roman",
    "Central European (Windows)": "cp1250",
    "Cyrillic (Windows)": "cp1251",
}
_NO_COLUMN = "(none)"


@dataclass(frozen=True)
class _Reading:
    """What one set of files gave with one set of choices."""

    files: str
    options: ReadOptions
    people: list[History] | None
    message: str
    ambiguous: bool
    preview: Preview | None


def uploaded_histories() -> list[History] | None:
    """Draw the box. Gives the same list on every rerun, until the files or the choices change."""
    key = fresh_key("upload")
    in_the_box = st.file_uploader(
        "Files of posts",
        accept_multiple_files=True,
        key=key,
        on_change=lambda: _keep(st.session_state.get(key, [])),
        help="A table (CSV, TSV, Excel), JSON, plain text, the zip that Reddit or X sends you, "
        "a Pushshift dump, or eRisk files with their labels. Files stay in memory.",
    )
    st.download_button(
        "Download a template",
        TEMPLATE,
        "posts-template.csv",
        "text/csv",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )
    files: list[UploadedFile] = st.session_state.get(FILES, [])
    if not files:
        return None
    if not in_the_box:
        with st.container(horizontal=True, vertical_alignment="center"):
            more = f" and {len(files) - 1:,} more" if len(files) > 1 else ""
            st.text(f"Still open: {files[0].name}{more}")
            st.button("Remove", on_click=_keep, args=([],), key="upload_remove")
    reading = _reading(files)
    if reading.ambiguous:
        st.warning("A choice is needed before this can be read.")
    elif reading.people is None:
        st.error("This could not be read.")
    st.text(reading.message, width="stretch")
    _skipped(reading.people or [])
    _pickers(reading)
    return reading.people


def _keep(files: Sequence[object]) -> None:
    """Streamlit empties the box on a visit to another page, which must not lose the files."""
    st.session_state[FILES] = [file for file in files if isinstance(file, UploadedFile)]
    st.session_state.pop(STATE, None)


def _reading(files: Sequence[UploadedFile]) -> _Reading:
    identity = "-".join(file.file_id for file in files)
    options = _choices(identity)
    last: _Reading | None = st.session_state.get(STATE)
    if last and (last.files, last.options) == (identity, options):
        return last
    people, ambiguous, top = None, False, None
    with st.spinner("Reading…"):
        try:
            people = read_people(files, options)
            message = report(people)
        except InputError as error:
            message, ambiguous = str(error), isinstance(error, AmbiguousError)
        if last and last.preview and last.options.encoding == options.encoding:
            top = last.preview
        elif people or ambiguous:
            with suppress(InputError):  # the message already says what is wrong
                top = preview(files, options)
    st.session_state[STATE] = reading = _Reading(identity, options, people, message, ambiguous, top)
    return reading


def _key(identity: str, choice: str) -> str:
    """Choices belong to the files that they were made for."""
    return f"upload_{choice}_{identity}"


def _choices(identity: str) -> ReadOptions:
    def chosen(choice: str) -> Any:
        return st.session_state.get(_key(identity, choice))

    columns = {f"{r}_column": "" if chosen(r) == _NO_COLUMN else chosen(r) for r in _ROLES}
    return ReadOptions(
        day_first=_ORDERS.get(chosen("order")),
        encoding=_ENCODINGS.get(chosen("encoding")),
        **columns,
    )


def _skipped(people: Sequence[History]) -> None:
    skips = (skip for history in people for skip in history.skipped)
    rows = [
        {"Where": skip.where, "Why": skip.reason, "Person": skip.person or ""}
        for skip in islice(skips, SKIPS_LISTED)
    ]
    if rows:
        first = f" (the first {SKIPS_LISTED:,})" if len(rows) == SKIPS_LISTED else ""
        st.expander(f"What was skipped{first}").dataframe(rows, hide_index=True)


def _pickers(reading: _Reading) -> None:
    def pick(label: str, choice: str, options: Sequence[str]) -> None:
        key = _key(reading.files, choice)
        st.selectbox(
            label, options, index=None, placeholder="Automatic", key=key, persist_state="session"
        )

    chose = reading.options != ReadOptions()
    with st.expander("How the file is read", expanded=reading.ambiguous or chose):
        if top := reading.preview:
            st.dataframe(top.rows, hide_index=True)
            with st.container(horizontal=True):
                for role, label in _ROLES.items():
                    none = [] if role == "text" else [_NO_COLUMN]
                    pick(f"{label} column", role, [*top.names, *none])
        with st.container(horizontal=True):
            pick("Order of day and month", "order", list(_ORDERS))
            pick("Encoding", "encoding", list(_ENCODINGS))
