"""Saved reviews among the uploads."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import streamlit as st

from core.caseload.case import Case
from core.caseload.saved import PassphraseError, reopen
from core.errors import InputError
from core.reports.shared.escaping import visible
from pages.widgets.shared.session import fresh_key, held


@dataclass
class _Opened:
    reviews: dict[bytes, Case] = field(default_factory=dict)
    """By the file's content, so that each is decrypted only once."""


@dataclass
class Reopened:
    cases: list[Case] = field(default_factory=list)
    refused: list[tuple[str, str, InputError]] = field(default_factory=list)
    """Each file's name, the key of the box for its passphrase, and what is wrong."""


def reopen_all(files: Mapping[str, bytes]) -> Reopened:
    opened, found = held(_Opened), Reopened()
    opened.reviews = {data: case for data, case in opened.reviews.items() if data in files.values()}
    for data, name in {data: name for name, data in files.items()}.items():
        key = fresh_key(f"unlock-{hash(data)}")
        try:
            if data not in opened.reviews:
                opened.reviews[data] = reopen(data, st.session_state.get(key, ""))
            found.cases.append(opened.reviews[data])
        except InputError as error:
            found.refused.append((name, key, error))
    return found


def draw_refused(found: Reopened) -> None:
    """A locked review gets a box for its passphrase."""
    for name, key, error in found.refused:
        locked = isinstance(error, PassphraseError)
        (st.warning if locked else st.error)(str(error))
        st.text(visible(name))
        if locked:
            st.text_input("Passphrase", type="password", key=key, width=330)
