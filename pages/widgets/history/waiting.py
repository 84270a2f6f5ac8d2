"""One file that waits to be added, and the choices for reading it, which hold for no other."""

from collections.abc import Mapping, Sequence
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

_LABELS = {
    "text_column": "Column with the posts",
    "person_column": "Column with who wrote them",
    "date_column": "Column with the dates",
    "title_column": "Column with the titles",
    "day_first": "Order of day and month",
    "encoding": "Encoding, if accents look wrong",
    "speaker": "Whose words should be read?",
}
"""The fields of ``ReadOptions`` that have a picker."""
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
_VALUES: dict[str, Mapping[Any, object]] = {"day_first": _ORDERS, "encoding": _ENCODINGS}


@dataclass(eq=False)
class WaitingFile:
    """What is known of a file, and what the user has chosen for it."""

    file: HeldFile
    key: str = field(default_factory=lambda: uuid4().hex)
    picked: dict[str, str | None] = field(default_factory=dict)
    """What the picker of each option shows."""
    error: InputError | None = None
    """Why it cannot be read with the present choices."""
    was_asked: set[str] = field(default_factory=set)
    """The options that it has needed."""
    speakers: Sequence[str] = ()
    previews: dict[str | None, Preview | None] = field(default_factory=dict)
    """Its first rows, under each encoding that has been tried."""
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
        values: dict[str, Any] = {}
        for option, shown in self.picked.items():
            values[option] = _VALUES.get(option, {_NO_COLUMN: "", _NO_CHAT: ""}).get(shown, shown)
        return ReadOptions(**values)

    def top(self) -> Preview | None:
        """The file's first rows, if it has columns to choose among."""
        if (encoding := self.options().encoding) not in self.previews:
            self.previews[encoding] = None
            with suppress(InputError):  # the message already says what is wrong
                self.previews[encoding] = preview(self.file, ReadOptions(encoding=encoding))
        return self.previews[encoding]


def draw_pickers(own: WaitingFile) -> None:
    """The questions come first. A chat never shows its rows, which are others' words too."""

    def pick(option: str, choices: Sequence[str], blank: str = "Automatic") -> None:
        key, label = f"upload-{option}-{own.key}", _LABELS[option]

        def keep() -> None:
            own.picked[option] = st.session_state[key]

        st.session_state[key] = own.picked.get(option)  # with no default, it can be emptied again
        st.selectbox(label, choices, index=None, placeholder=blank, key=key, on_change=keep)

    pickers: dict[str, Sequence[str]] = {}
    if own.speakers:
        pick("speaker", own.speakers, "Choose the person")
    elif top := own.top():
        st.dataframe(top.rows, hide_index=True)
        optional = ("person_column", "date_column", "title_column")
        pickers = {"text_column": top.names} | dict.fromkeys(optional, (*top.names, _NO_COLUMN))
    pickers |= {option: list(values) for option, values in _VALUES.items()}
    for option in [option for option in pickers if option in own.was_asked]:
        pick(option, pickers.pop(option), "Choose")
    rest = st.expander("Other choices", type="compact") if own.was_asked else st.container()
    with rest, st.container(horizontal=True):
        for option, choices in pickers.items():
            pick(option, choices)
