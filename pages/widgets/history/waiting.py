"""One file that waits to be added, and the choices for reading it, which hold for no other."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import streamlit as st

from core.caseload import saved
from core.caseload.case import Case
from core.errors import InputError
from core.histories.options import AmbiguousError, ReadOptions, SpeakerError
from core.histories.preview import Preview, preview
from core.histories.sources import HeldFile

_COLUMNS = {
    "text": "Column with the posts",
    "person": "Column with who wrote them",
    "date": "Column with the dates",
    "title": "Column with the titles",
}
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
_NO_CHAT = "(this is not a chat: one person wrote it all)"


@dataclass(eq=False)
class WaitingFile:
    """What is known of a file, and what the user has chosen for it."""

    file: HeldFile
    key: str = field(default_factory=lambda: uuid4().hex)
    picked: dict[str, str | None] = field(default_factory=dict)
    """By picker, the option that it shows."""
    error: InputError | None = None
    """Why it cannot be read with the present choices."""
    was_asked: set[str] = field(default_factory=set)
    """The options that it has needed."""
    speakers: Sequence[str] = ()
    previews: dict[str | None, Preview | None] = field(default_factory=dict)
    """By encoding."""
    review: Case | None = None
    """The person in a saved review, once it has been opened."""

    @property
    def is_review(self) -> bool:
        return saved.is_saved_review(self.file.name, self.file.data)

    @property
    def has_question(self) -> bool:
        """Whether a choice or a passphrase may yet let it be read."""
        return bool(self.error and self.was_asked) or isinstance(self.error, saved.PassphraseError)

    def reopen(self) -> None:
        """Open it if it is a saved review, with the passphrase in its box."""
        try:
            if self.is_review and not self.review:
                self.review = saved.reopen(self.file.data, st.session_state.get(self.key, ""))
                self.error = None
        except InputError as error:
            self.error = error

    def take(self, error: InputError | None) -> None:
        """Note how the last reading ended."""
        self.error = error
        if isinstance(error, AmbiguousError):
            self.was_asked.add(error.option)
        if isinstance(error, SpeakerError) and not self.speakers:
            self.speakers = [*error.speakers, *[_NO_CHAT] * error.is_guess]

    def cause(self) -> str:
        """The error, after the file's name."""
        cause = str(self.error)
        return cause if cause.startswith(self.file.name) else f"{self.file.name}: {cause}"

    def options(self) -> ReadOptions:
        def chosen(choice: str) -> Any:
            value = self.picked.get(choice)
            return "" if value in (_NO_COLUMN, _NO_CHAT) else value

        return ReadOptions(
            day_first=_ORDERS.get(chosen("order")),
            encoding=_ENCODINGS.get(chosen("encoding")),
            speaker=chosen("speaker"),
            **{f"{role}_column": chosen(role) for role in _COLUMNS},
        )

    def top(self) -> Preview | None:
        """The file's first rows, if it has columns to choose among."""
        if (encoding := self.options().encoding) not in self.previews:
            self.previews[encoding] = None
            with suppress(InputError):  # the message already says what is wrong
                self.previews[encoding] = preview(self.file, ReadOptions(encoding=encoding))
        return self.previews[encoding]


def draw_pickers(own: WaitingFile) -> None:
    """The questions come first. A chat never shows its rows, which are others' words too."""

    def pick(label: str, choice: str, options: Sequence[str], blank: str = "Automatic") -> None:
        key = f"upload-{choice}-{own.key}"

        def keep() -> None:
            own.picked[choice] = st.session_state[key]

        st.session_state[key] = own.picked.get(choice)  # with no default, it can be emptied again
        st.selectbox(label, options, index=None, placeholder=blank, key=key, on_change=keep)

    if own.speakers:
        pick("Whose words should be read?", "speaker", own.speakers, "Choose the person")
    pickers: dict[str, tuple[str, str, Sequence[str]]] = {}
    if top := None if own.speakers else own.top():
        st.dataframe(top.rows, hide_index=True)
        for role, label in _COLUMNS.items():
            names = top.names if role == "text" else [*top.names, _NO_COLUMN]
            pickers[f"{role}_column"] = (label, role, names)
    pickers["day_first"] = ("Order of day and month", "order", list(_ORDERS))
    pickers["encoding"] = ("Encoding, if accents look wrong", "encoding", list(_ENCODINGS))
    for option in [option for option in pickers if option in own.was_asked]:
        pick(*pickers.pop(option), "Choose")
    rest = st.expander("Other choices", type="compact") if own.was_asked else st.container()
    with rest, st.container(horizontal=True):
        for picker in pickers.values():
            pick(*picker)
