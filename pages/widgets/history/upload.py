"""The upload box: files in, histories out, with a report and a way to settle what is ambiguous.

Anything that comes from a file goes through st.text, st.dataframe or a select box's options,
which render no Markdown.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.caseload.case import Case
from core.caseload.saved import PassphraseError, is_saved_review, reopen
from core.errors import InputError
from core.histories.history import History
from core.histories.options import ReadOptions
from core.histories.preview import TEMPLATE
from core.histories.read import salvage
from core.histories.report import all_skipped, report, unread
from core.histories.sources import HeldFile, unused_file_name
from core.reports.shared.escaping import visible
from core.wording import count_text
from pages.widgets.history.file_choices import Choices, draw_pickers
from pages.widgets.shared.messages import plain
from pages.widgets.shared.session import fresh_key, held

FILES_LISTED = 10
SKIPS_LISTED = 1000


@dataclass
class Box:
    """What an upload box or a paste box holds, until its posts are added to someone."""

    emptied: int = 0
    """Is part of the box's key, so that the browser forgets what it held too."""
    choices: dict[HeldFile, Choices] = field(default_factory=dict)
    exports: Sequence[History] = ()
    last_read: tuple[list[HeldFile], ReadOptions] | None = None

    def read(self, files: list[HeldFile]) -> None:
        """Read files again only when they, or the choices made for one of them, have changed."""
        self.choices = {file: self.choices.get(file) or Choices(file) for file in files}
        options = ReadOptions(by_file={f.name: own.options() for f, own in self.choices.items()})
        if not files:
            self.exports, self.last_read = (), None
        elif self.last_read != (files, options):
            with st.spinner("Reading…"):  # a newer run can stop this one as the spinner ends
                found = salvage(files, options)
                errors = dict(found.refused)
                for file, own in self.choices.items():
                    own.take(errors.get(file))
                self.exports, self.last_read = found.people, (files, options)

    def empty(self, **kept: Any) -> None:
        vars(self).update(vars(type(self)(self.emptied + 1, **kept)))

    def draw_trouble(self) -> None:
        """Why each refused file was refused, and each question with the means to answer it."""
        failed = [own for own in self.choices.values() if own.error and not own.was_asked]
        if failed:
            which = "This" if len(self.choices) == 1 else f"{len(failed):,} of these files"
            st.error(f"{which} could not be read.")
        for own in failed[:FILES_LISTED]:
            plain(own.cause())
        asked = [own for own in self.choices.values() if own.was_asked]
        if waiting := [own for own in asked if own.error]:
            which = "this" if len(self.choices) == 1 else f"{len(waiting):,} of these files"
            st.warning(f"A choice is needed before {which} can be read.")
        for own in asked:
            if not own.error or own in waiting[:FILES_LISTED]:
                with st.container(border=True):
                    plain(own.cause() if own.error else own.file.name)
                    draw_pickers(own)

    def draw_report(self) -> None:
        """What was read, and how."""
        people = self.exports
        if people:
            plain(report(people, plain=True))
        if left := [line for each in people for line in unread(each, named=len(people) > 1)]:
            with st.container(border=True):
                st.warning("Some of the writing in these files was not read.")
                plain("\n".join(left))


@dataclass
class Uploads(Box):
    """Streamlit empties the box on a visit to another page, which must not lose the files."""

    in_the_box: list[HeldFile] = field(default_factory=list)
    earlier: list[HeldFile] = field(default_factory=list)
    copies: set[str] = field(default_factory=set)
    """The ids under which Streamlit holds the files."""
    reviews: dict[bytes, Case] = field(default_factory=dict)
    """Saved reviews, by the file's content, so that each is decrypted only once."""
    unopened: dict[HeldFile, InputError] = field(default_factory=dict)
    """The other saved reviews, and what is wrong with each."""

    def files(self) -> list[HeldFile]:
        """Each once. Two of one name may be two people's, so the later one is numbered."""
        named: dict[str, HeldFile] = {}
        for file in dict.fromkeys([*self.earlier, *self.in_the_box]):
            name = unused_file_name(file.name, named)
            named[name] = HeldFile(name, file.data)
        return list(named.values())

    def reopen(self, files: Sequence[HeldFile]) -> None:
        by_content, unopened = {file.data: file for file in files}, {}
        self.reviews = {data: case for data, case in self.reviews.items() if data in by_content}
        for data, file in by_content.items():
            try:
                if data not in self.reviews:
                    self.reviews[data] = reopen(data, st.session_state.get(_unlock_key(file), ""))
            except InputError as error:
                unopened[file] = error
        self.unopened = unopened


def _unlock_key(file: HeldFile) -> str:
    return fresh_key(f"unlock-{hash(file.data)}")


def uploaded() -> Uploads:
    """The same people on every rerun, until the files or the choices change. It draws nothing."""
    uploads = held(Uploads)
    files = uploads.files()
    reviews = [file for file in files if is_saved_review(file.name, file.data)]
    uploads.read([file for file in files if file not in reviews])
    uploads.reopen(reviews)
    return uploads


def draw_report(uploads: Uploads) -> None:
    for case in uploads.reviews.values():
        plain(f"Reopened {case.name}: {count_text(len(case.ids))}.")
    uploads.draw_report()


def empty_box() -> None:
    """Forget the files and Streamlit's copies, but for those that still wait for a choice."""
    uploads = held(Uploads)
    if context := get_script_run_ctx():
        for copy in uploads.copies:
            context.uploaded_file_mgr.remove_file(context.session_id, copy)  # type: ignore[attr-defined]
    waiting = {f: own for f, own in uploads.choices.items() if own.error and own.was_asked}
    uploads.empty(choices=waiting, earlier=list(waiting))


def draw_box(uploads: Uploads) -> None:
    """The box, with whatever the files need of the visitor."""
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
    for file, error in uploads.unopened.items():
        locked = isinstance(error, PassphraseError)
        (st.warning if locked else st.error)(str(error))
        plain(file.name)
        if locked:
            st.text_input("Passphrase", type="password", key=_unlock_key(file), width=330)
    uploads.draw_trouble()
    _skipped(uploads.exports)
    _corrections(uploads)


def _still_open(uploads: Uploads) -> None:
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


def _corrections(uploads: Uploads) -> None:
    """The pickers of the files that raised no question, one file at a time."""
    others = {file.name: own for file, own in uploads.choices.items() if not own.was_asked}
    if others:
        with st.expander("Wrong text, people or dates? Change how a file is read"):
            names = list(others)
            name = st.selectbox("File", names) if len(uploads.choices) > 1 else names[0]
            draw_pickers(others[name])
