"""Text boxes that lose nothing, however the visitor leaves the page."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import streamlit as st

from pages.widgets.shared.session import CLEARS, desk, fresh_key, has_work, held

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
KEEPER = "keeper"


@dataclass
class _Boxes:
    page: str = ""
    visit: int = 0
    stores: dict[str, dict[str, Callable[[str], None]]] = field(default_factory=dict)
    """By page and key: where the text of each box that the page last drew goes."""


def text_box(label: str, name: str, text: str, store: Callable[[str], None], **look: Any) -> str:
    """A text area that shows ``text``, and gives ``store`` whatever is typed in its place.

    It returns its key. In a form, pass ``on_change=None`` and read that key on submit.
    """
    key, boxes = fresh_key(f"typed-{name}"), held(_Boxes)
    boxes.stores.setdefault(boxes.page, {})[key] = store
    if st.session_state.get(key, "") != text:
        st.session_state[key] = text
    look.setdefault("on_change", lambda: store(st.session_state[key]))
    st.text_area(label, text, key=key, persist_state="session", **look)
    return key


def keep_typing(page: str) -> None:
    """Once on every page: collect what was being typed on the page before."""
    boxes = held(_Boxes)
    boxes.visit += page != boxes.page
    boxes.page, boxes.stores[page] = page, {}

    def collect() -> None:
        if left := st.session_state[KEEPER].get("left"):
            for stores in boxes.stores.values():
                if store := stores.get(left["key"]):
                    store(left["text"])

    clears, own = st.session_state.get(CLEARS, 0), desk()
    st.components.v2.component("typed", js=SCRIPT)(
        key=KEEPER,
        data={"visit": boxes.visit, "clears": clears, "work": has_work(), "desk": own and own.id},
        on_left_change=collect,
    )
