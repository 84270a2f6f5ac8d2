"""The upload box: files in, histories out, with a report and a way to settle what is ambiguous.

Anything that comes from a file goes through st.text, st.dataframe or a select box's options,
which render no Markdown.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, count, islice
from pathlib import PurePosixPath

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.caseload.saved import is_saved_review
from core.histories.history import History
from core.histories.options import ReadOptions
from core.histories.preview import TEMPLATE
from core.histories.report import all_skipped, plain_report, unread
from core.histories.salvage import Salvage, salvage
from core.histories.sources import HeldFile
from core.reports.shared.escaping import visible
from core.wording import count_text
from pages.widgets.history.file_choices import Choices, draw_pickers
from pages.widgets.history.reopen import Reopened, draw_refused, reopen_all
from pages.widgets.shared.session import fresh_key, held

FILES_LISTED = 10
SKIPS_LISTED = 1000


@dataclass(frozen=True)
class _Reading:
    """What one set of files gave with one set of choices."""

    files: list[HeldFile]
    options: ReadOptions
    found: Salvage


@dataclass
class _Reader:
    """Reads files again only when they, or the choices made for one of them, have changed."""

    choices: dict[HeldFile, Choices] = field(default_factory=dict)
    reading: _Reading | None = None

    def read(self, files: list[HeldFile]) -> _Reading | None:
        self.choices = {file: self.choices.get(file) or Choices(file) for file in files}
        options = ReadOptions(by_file={f.name: own.options() for f, own in self.choices.items()})
        if not files:
            self.reading = None
        elif not self.reading or (self.reading.files, self.reading.options) != (files, options):
            with st.spinner("Reading…"):
                self.reading = _Reading(files, options, salvage(files, options))
            errors = dict(self.reading.found.refused)
            for file, own in self.choices.items():
                own.take(errors.get(file))
        return self.reading

    def draw_trouble(self) -> None:
        """Why each refused file was refused, and each question with the means to answer it."""
        failed = [own for own in self.choices.values() if own.error and not own.was_asked]
        if failed:
            which = "This" if len(self.choices) == 1 else f"{len(failed):,} of these files"
            st.error(f"{which} could not be read.")
        for own in failed[:FILES_LISTED]:
            st.text(visible(own.cause()), width="stretch")
        asked = [own for own in self.choices.values() if own.was_asked]
        if waiting := [own for own in asked if own.error]:
            which = "this" if len(self.choices) == 1 else f"{len(waiting):,} of these files"
            st.warning(f"A choice is needed before {which} can be read.")
        for own in asked:
            if not own.error or own in waiting[:FILES_LISTED]:
                with st.container(border=True):
                    st.text(visible(own.cause() if own.error else own.file.name), width="stretch")
                    draw_pickers(own)


@dataclass
class _Uploads(_Reader):
    """Streamlit empties the box on a visit to another page, which must not lose the files."""

    in_the_box: list[HeldFile] = field(default_factory=list)
    earlier: list[HeldFile] = field(default_factory=list)
    copies: set[str] = field(default_factory=set)
    """The ids under which Streamlit holds the files."""
    emptied: int = 0

    def files(self) -> list[HeldFile]:
        """Each once. Two of one name may be two people's, so the later one is numbered."""
        named: dict[str, HeldFile] = {}
        for file in dict.fromkeys([*self.earlier, *self.in_the_box]):
            suffixes = "".join(PurePosixPath(file.name).suffixes[-2:])
            numbered = (f"{file.name.removesuffix(suffixes)} ({n}){suffixes}" for n in count(2))
            name = next(name for name in chain([file.name], numbered) if name not in named)
            named[name] = HeldFile(name, file.data)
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


def uploaded() -> Uploaded:
    """The same people on every rerun, until the files or the choices change. It draws nothing."""
    uploads = held(_Uploads)
    files = uploads.files()
    reviews = {file.name: file.data for file in files if is_saved_review(file.name, file.data)}
    exports = [file for file in files if file.name not in reviews]
    return Uploaded(uploads.read(exports), reopen_all(reviews))


def draw_report(files: Uploaded) -> None:
    """What was read, and how."""
    for case in files.reviews.cases:
        st.text(visible(f"Reopened {case.history.person}: {count_text(len(case.history.posts))}."))
    _report(files.exports)


def _report(people: Sequence[History]) -> None:
    if people:
        st.text(visible(plain_report(people)), width="stretch")
    if left := [line for history in people for line in unread(history, named=len(people) > 1)]:
        with st.container(border=True):
            st.warning("Some of the writing in these files was not read.")
            st.text(visible("\n".join(left)), width="stretch")


def pasted(text: str) -> Sequence[History]:
    """Read pasted text as posts, a diary or a chat, and draw its questions and its report."""
    reader = held(_Reader)
    files = [HeldFile("Pasted posts.txt", text.encode(errors="replace"))] if text.strip() else []
    reading = reader.read(files)
    reader.draw_trouble()
    _report(people := reading.found.people if reading else ())
    return people


def empty_box() -> None:
    """Forget the files and Streamlit's copies, but for those that still wait for a choice."""
    uploads = held(_Uploads)
    if context := get_script_run_ctx():
        for copy in uploads.copies:
            context.uploaded_file_mgr.remove_file(context.session_id, copy)  # type: ignore[attr-defined]
    waiting = {f: own for f, own in uploads.choices.items() if own.error and own.was_asked}
    vars(uploads).update(
        vars(_Uploads(waiting, earlier=list(waiting), emptied=uploads.emptied + 1))
    )


def draw_box(files: Uploaded) -> None:
    """The box, with whatever the files need of the visitor."""
    uploads = held(_Uploads)
    key = fresh_key(f"upload-{uploads.emptied}")

    def keep() -> None:
        given = [file for file in st.session_state[key] if isinstance(file, UploadedFile)]
        uploads.in_the_box = [HeldFile(file.name, file.getvalue()) for file in given]
        uploads.copies |= {file.file_id for file in given}

    in_the_box = st.file_uploader(
        "Files of posts, or a saved review",
        accept_multiple_files=True,
        key=key,
        on_change=keep,
        help="The zip that a site or app sends, a WhatsApp or Telegram chat, a diary (text, Word, "
        "Day One, Daylio), or a table with a post in each row. Files stay in memory.",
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
    uploads.draw_trouble()
    _skipped(files.exports)
    _corrections(uploads)


def _still_open(uploads: _Uploads) -> None:
    """A few files are listed one by one, and many as one."""
    files = uploads.earlier
    groups = [[file] for file in files] if len(files) <= FILES_LISTED else [files]

    def remove(group: list[HeldFile]) -> None:
        uploads.earlier = [file for file in uploads.earlier if file not in group]

    for number, group in enumerate(groups):
        with st.container(horizontal=True, vertical_alignment="center"):
            more = f" and {len(group) - 1:,} more" if len(group) > 1 else ""
            st.text(visible(f"Still open: {group[0].name}{more}"))
            st.button("Remove", on_click=remove, args=(group,), key=f"upload_remove_{number}")


def _skipped(people: Sequence[History]) -> None:
    rows = [
        {"Where": skip.where, "Why": skip.reason, "Person": skip.person or ""}
        for skip in islice(all_skipped(people), SKIPS_LISTED)
    ]
    if rows:
        first = f" (the first {SKIPS_LISTED:,})" if len(rows) == SKIPS_LISTED else ""
        st.expander(f"What was skipped{first}").dataframe(rows, hide_index=True)


def _corrections(uploads: _Uploads) -> None:
    """The pickers of the files that raised no question, one file at a time."""
    others = {file.name: own for file, own in uploads.choices.items() if not own.was_asked}
    if others:
        with st.expander("Wrong text, people or dates? Change how a file is read"):
            names = list(others)
            name = st.selectbox("File", names) if len(uploads.choices) > 1 else names[0]
            draw_pickers(others[name])
