"""Saved reviews among the uploads."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import streamlit as st

from core.errors import InputError
from core.reports.shared.escaping import visible
from core.review.case import Case
from core.review.saved import PassphraseError, reopen
from core.wording import count_text
from pages.widgets.shared.session import fresh_key, held


@dataclass
class _Opened:
    reviews: dict[bytes, Case] = field(default_factory=dict)
    """By the file's content, so that each is opened, and its work taken, only once."""


def reopened(files: Mapping[str, bytes]) -> list[Case]:
    """Those that open. A locked one gets a box for its passphrase, and a bad one a message."""
    opened = held(_Opened)
    opened.reviews = {data: case for data, case in opened.reviews.items() if data in files.values()}
    for number, (name, data) in enumerate(files.items()):
        key = fresh_key(f"unlock-{number}-{hash(data)}")
        try:
            case = opened.reviews.get(data) or reopen(data, st.session_state.get(key, ""))
        except InputError as error:
            locked = isinstance(error, PassphraseError)
            (st.warning if locked else st.error)(str(error))
            st.text(visible(name))
            if locked:
                st.text_input("Passphrase", type="password", key=key, width=330)
        else:
            opened.reviews[data], history = case, case.history
            st.text(visible(f"Reopened {history.person}: {count_text(len(history.posts))}."))
    return list(opened.reviews.values())
