"""The upload box: files in, histories out, with a report and a way to settle what is ambiguous.

Anything that comes from a file goes through st.text, st.dataframe or a select box's options,
which render no Markdown.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count, islice
from pathlib import PurePosixPath
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.caseload.saved import is_saved_review
from core.errors import InputError
from core.histories.history import History
from core.histories.options import AmbiguousError, ReadOptions
from core.histories.preview import Preview, preview
from core.histories.report import all_skipped, report
from core.histories.salvage import Salvage, salvage
from core.histories.template import TEMPLATE
from core.reports.shared.escaping import visible
from core.wording import count_text
from pages.widgets.history.reopen import Reopened, draw_refused, reopen_all
from pages.widgets.shared.session import fresh_key, held

FILES_LISTED = 10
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


@dataclass(unsafe_hash=True)  # an Upload's name can be set, so it cannot be frozen
class _File:
    name: str
    data: bytes = field(repr=False)

    def getvalue(self) -> bytes:
        return self.data


@dataclass(frozen=True)
class _Reading:
    """What one set of files gave with one set of choices."""

    files: list[_File]
    options: ReadOptions
    found: Salvage
    preview: Preview | None

    @property
    def ambiguous(self) -> bool:
        return any(isinstance(error, AmbiguousError) for _, error in self.found.refused)


@dataclass
class _Uploads:
    """Streamlit empties the box on a visit to another page, which must not lose the files."""

    in_the_box: list[_File] = field(default_factory=list)
    earlier: list[_File] = field(default_factory=list)
    reading: _Reading | None = None
    choices: int = 0
    """Choices last for as long as one of the files that they were made for is open."""

    def files(self) -> list[_File]:
        """Each once. Two of one name may be two people's, so the later one is numbered."""
        named: dict[str, _File] = {}
        for file in dict.fromkeys([*self.earlier, *self.in_the_box]):
            suffixes = "".join(PurePosixPath(file.name).suffixes[-2:])
            numbered = (f"{file.name.removesuffix(suffixes)} ({n}){suffixes}" for n in count(2))
            name = next(name for name in chain([file.name], numbered) if name not in named)
            named[name] = _File(name, file.data)
        return list(named.values())


@dataclass(frozen=True)
class Uploaded:
    reading: _Reading | None
    reviews: Reopened

    @property
    def exports(self) -> Sequence[History]:
        return self.reading.found.people if self.reading else ()

    @property
    def names(self) -> list[str]:
        """Of the exports' files that could be read."""
        refused = [file for file, _ in self.reading.found.refused] if self.reading else []
        return [f.name for f in (self.reading.files if self.reading else ()) if f not in refused]

    @property
    def trouble(self) -> bool:
        """Whether a file could not be opened."""
        return bool(self.reviews.refused or (self.reading and self.reading.found.refused))


def uploaded() -> Uploaded:
    """The same people on every rerun, until the files or the choices change. It draws nothing."""
    uploads = held(_Uploads)
    files = uploads.files()
    reviews = {file.name: file.data for file in files if is_saved_review(file.name, file.data)}
    exports = [file for file in files if file.name not in reviews]
    return Uploaded(_reading(uploads, exports), reopen_all(reviews))


def draw_report(files: Uploaded) -> None:
    """What was read, and how."""
    for case in files.reviews.cases:
        st.text(visible(f"Reopened {case.history.person}: {count_text(len(case.history.posts))}."))
    if files.exports:
        st.text(visible(report(files.exports)), width="stretch")


def draw_box(files: Uploaded) -> None:
    """The box, with whatever the files need of the visitor."""
    key, uploads = fresh_key("upload"), held(_Uploads)

    def keep() -> None:
        given = [file for file in st.session_state[key] if isinstance(file, UploadedFile)]
        uploads.in_the_box = [_File(file.name, file.getvalue()) for file in given]

    in_the_box = st.file_uploader(
        "Files of posts, or a saved review",
        accept_multiple_files=True,
        key=key,
        on_change=keep,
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
    if not in_the_box:
        uploads.earlier, uploads.in_the_box = uploads.earlier + uploads.in_the_box, []
    _still_open(uploads)
    draw_refused(files.reviews)
    if reading := files.reading:
        if reading.found.refused:
            _refusals(reading)
        _skipped(reading.found.people)
        _pickers(reading)


def _still_open(uploads: _Uploads) -> None:
    """A few files are listed one by one, and many as one."""
    files = uploads.earlier
    groups = [[file] for file in files] if len(files) <= FILES_LISTED else [files]

    def remove(group: list[_File]) -> None:
        uploads.earlier = [file for file in uploads.earlier if file not in group]

    for number, group in enumerate(groups):
        with st.container(horizontal=True, vertical_alignment="center"):
            more = f" and {len(group) - 1:,} more" if len(group) > 1 else ""
            st.text(visible(f"Still open: {group[0].name}{more}"))
            st.button("Remove", on_click=remove, args=(group,), key=f"upload_remove_{number}")


def _reading(uploads: _Uploads, files: list[_File]) -> _Reading | None:
    last = uploads.reading
    if last and set(last.files).isdisjoint(files):
        uploads.choices, uploads.reading, last = uploads.choices + 1, None, None
    if not files:
        return None
    options = _choices()
    if last and (last.files, last.options) == (files, options):
        return last
    with st.spinner("Reading…"):
        found, top = salvage(files, options), None
        unsure = [file for file, error in found.refused if isinstance(error, AmbiguousError)]
        wrong = [file for file, _ in found.refused]
        if (
            last
            and last.preview
            and (last.files, last.options.encoding) == (files, options.encoding)
        ):
            top = last.preview
        elif found.people or unsure:
            with suppress(InputError):  # the message already says what is wrong
                top = preview([*unsure, *(file for file in files if file not in wrong)], options)
    uploads.reading = _Reading(files, options, found, top)
    return uploads.reading


def _refusals(reading: _Reading) -> None:
    refused = reading.found.refused
    which = "this" if len(reading.files) == 1 else f"{len(refused):,} of these files"
    if reading.ambiguous:
        st.warning(f"A choice is needed before {which} can be read.")
    else:
        st.error(f"{which.capitalize()} could not be read.")
    for file, error in refused[:FILES_LISTED]:
        named = len(reading.files) == 1 or str(error).startswith(file.name)
        st.text(visible(str(error) if named else f"{file.name}: {error}"), width="stretch")


def _key(choice: str) -> str:
    return fresh_key(f"upload_{choice}_{held(_Uploads).choices}")


def _choices() -> ReadOptions:
    def chosen(choice: str) -> Any:
        return st.session_state.get(_key(choice))

    columns: dict[str, Any] = {
        f"{r}_column": "" if chosen(r) == _NO_COLUMN else chosen(r) for r in _ROLES
    }
    return ReadOptions(
        day_first=_ORDERS.get(chosen("order")),
        encoding=_ENCODINGS.get(chosen("encoding")),
        **columns,
    )


def _skipped(people: Sequence[History]) -> None:
    rows = [
        {"Where": skip.where, "Why": skip.reason, "Person": skip.person or ""}
        for skip in islice(all_skipped(people), SKIPS_LISTED)
    ]
    if rows:
        first = f" (the first {SKIPS_LISTED:,})" if len(rows) == SKIPS_LISTED else ""
        st.expander(f"What was skipped{first}").dataframe(rows, hide_index=True)


def _pickers(reading: _Reading) -> None:
    def pick(label: str, choice: str, options: Sequence[str]) -> None:
        key = _key(choice)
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
