"""The files that wait to be added to someone: what each needs of the visitor, and what was read.

Anything that comes from a file goes through st.text, st.dataframe or a select box's options,
which render no Markdown.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

import streamlit as st

from core.caseload.case import Case
from core.caseload.saved import PassphraseError
from core.histories.history import History
from core.histories.options import ReadOptions
from core.histories.preview import TEMPLATE
from core.histories.read import salvage
from core.histories.report import all_skipped, report, unread
from core.histories.sources import HeldFile, unused_file_name
from core.reports.shared.escaping import visible
from core.wording import count_text
from pages.widgets.history.waiting import WaitingFile, draw_pickers
from pages.widgets.shared.controls import file_box
from pages.widgets.shared.messages import plain

FILES_LISTED = 10
SKIPS_LISTED = 1000


@dataclass
class Box:
    """What was uploaded or pasted, until its posts are added to someone."""

    files: dict[HeldFile, WaitingFile] = field(default_factory=dict)
    """The key is the file as it was given, so that one given twice is held once."""
    exports: Sequence[History] = ()
    """The people in the files that are no saved reviews."""
    last_read: tuple[list[HeldFile], ReadOptions] | None = None

    @property
    def reviews(self) -> list[Case]:
        return [own.review for own in self.files.values() if own.review]

    def add(self, files: Iterable[HeldFile]) -> None:
        taken = {own.file.name for own in self.files.values()}
        for file in (file for file in files if file not in self.files):
            name = unused_file_name(file.name, taken)
            self.files[file] = WaitingFile(HeldFile(name, file.data))
            taken.add(name)

    def remove(self, gone: Sequence[WaitingFile]) -> None:
        self.files = {given: own for given, own in self.files.items() if own not in gone}
        self.exports, self.last_read = (), None

    def empty(self) -> None:
        """Forget the files, but for those that still wait for a choice or a passphrase."""
        self.remove([own for own in self.files.values() if not own.has_question])

    def read(self) -> None:
        """Read files again only when they, or the choices made for one of them, have changed."""
        exports = {own.file: own for own in self.files.values() if not own.is_review}
        options = ReadOptions(by_file={file.name: own.options() for file, own in exports.items()})
        with st.spinner("Reading…"):  # a newer run can stop this one as the spinner ends
            for own in self.files.values():
                own.reopen()
            if exports and self.last_read != (list(exports), options):
                found = salvage(list(exports), options)
                errors = dict(found.refused)
                for file, own in exports.items():
                    own.take(errors.get(file))
                self.exports, self.last_read = found.people, (list(exports), options)


def draw_files(box: Box) -> None:
    """The place to drop files, and those that it has taken. Many are listed as one."""
    file_box(
        "Files of posts, or a saved review",
        box.add,
        accept_multiple_files=True,
        help="The zip that a site or app sends, a WhatsApp or Telegram chat, a diary (text, Word, "
        "Day One, Daylio), or a table with a post in each row. Files stay in memory.",
    )
    files = list(box.files.values())
    with st.container(gap="xxsmall"):
        for group in [[own] for own in files] if len(files) <= FILES_LISTED else [files]:
            with st.container(horizontal=True, vertical_alignment="center"):
                more = f" and {len(group) - 1:,} more" * (len(group) > 1)
                st.text(visible(group[0].file.name + more))
                st.button("Remove", f"remove-{group[0].key}", on_click=box.remove, args=(group,))
        if not files:
            template = "Download a template", TEMPLATE, "posts-template.csv", "text/csv"
            st.download_button(*template, on_click="ignore")


def draw_reading(box: Box) -> None:
    """Read the files, and say what they need of the visitor and what they hold."""
    with st.container():
        box.read()
    with st.container():
        _trouble(list(box.files.values()))
        _skipped(box.exports)
        _other_choices(list(box.files.values()))
    people = box.exports
    with st.container(key="told", gap="xsmall"):
        for case in box.reviews:
            plain(f"Reopened {case.name}: {count_text(len(case.ids))}.")
        if people:
            plain(report(people, plain=True))
        if left := [line for each in people for line in unread(each, named=len(people) > 1)]:
            with st.container(border=True):
                st.warning("Some of the writing in these files was not read.")
                plain("\n".join(left))


def _trouble(files: Sequence[WaitingFile]) -> None:
    """Why each refused file was refused, and each question with the means to answer it."""

    def which(some: Sequence[WaitingFile]) -> str:
        return "this" if len(files) == 1 else f"{len(some):,} of these files"

    if failed := [own for own in files if own.error and not own.has_question]:
        st.error(f"{which(failed).capitalize()} could not be read.")
    for own in failed[:FILES_LISTED]:
        plain(own.cause())
    for own in (own for own in files if isinstance(own.error, PassphraseError)):
        st.warning(str(own.error))
        plain(own.file.name)
        st.text_input("Passphrase", type="password", key=own.key, width=330)
    asked = [own for own in files if own.was_asked]
    if waiting := [own for own in asked if own.error]:
        st.warning(f"A choice is needed before {which(waiting)} can be read.")
    for own in asked:
        if not own.error or own in waiting[:FILES_LISTED]:
            with st.container(border=True):
                plain(own.cause() if own.error else own.file.name)
                draw_pickers(own)


def _skipped(people: Sequence[History]) -> None:
    rows = [
        {"Where": skip.where, "Why": skip.reason, "Person": skip.person or ""}
        for skip in islice(all_skipped(people), SKIPS_LISTED)
    ]
    if rows:
        first = f" (the first {SKIPS_LISTED:,})" if len(rows) == SKIPS_LISTED else ""
        st.expander(f"What was skipped{first}").dataframe(rows, hide_index=True)


def _other_choices(files: Sequence[WaitingFile]) -> None:
    """The pickers of the files that raised no question, one file at a time."""
    if others := {own.file.name: own for own in files if not (own.was_asked or own.is_review)}:
        with st.expander("Wrong text, people or dates? Change how a file is read"):
            names = list(others)
            draw_pickers(others[st.selectbox("File", names) if files[1:] else names[0]])
