"""Text boxes that lose nothing, however the visitor leaves the page, and the watch for idleness."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import streamlit as st

from core.caseload.workspace import Workspace
from pages.widgets.shared.session import (
    CLEARS,
    desk,
    fresh_key,
    has_work,
    held,
    session_id,
    workspace,
)

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
KEEPER = "keeper"
IDLE_MINUTES = 15
"""A caseload locks after this long with no touch of a key or the pointer."""


@dataclass
class _Boxes:
    page: str = ""
    session: str = ""
    visit: int = 0
    """It goes up with each new page or session, either of which can drop a box's unsent text."""
    locks: int = 0
    receipt: float = 0
    """What the browser called the last finished text that it sent."""
    idled: int = 0
    """How often the browser has reported that nobody is there."""
    stores: dict[str, dict[str, Callable[[str], None]]] = field(default_factory=dict)
    """By page and key: where the text of each box that the page last drew goes."""
    drafts: dict[str, str] = field(default_factory=dict)
    """By key: what was stored from a box that is still being typed in."""
    renewals: Counter[str] = field(default_factory=Counter)
    """By name: how often a box was replaced, because its text was changed from elsewhere."""
    inherited: set[str] = field(default_factory=set)
    """The keys of the boxes that an earlier session drew, whose last text may yet arrive."""
    outdated: set[str] = field(default_factory=set)
    """Those whose last text has arrived. Their new box can still report the older one."""


def text_box(label: str, name: str, text: str, store: Callable[[str], None], **look: Any) -> str:
    """A text area that shows ``text``, and gives ``store`` whatever is typed in its place.

    A box whose name starts with "notes" is stored at each pause in the typing.
    It returns its key. In a form, pass ``on_change=None`` and read that key on submit.
    """
    boxes = held(_Boxes)
    key = fresh_key(f"typed-{name}-{boxes.renewals[name]}")
    # A box that is being typed in takes no new text, and one that is still loading misses it.
    if boxes.drafts.get(key, text) != text or key in boxes.outdated:
        boxes.renewals[name] += 1
        return text_box(label, name, text, store, **look)
    boxes.stores.setdefault(boxes.page, {})[key] = store
    if key not in boxes.drafts and st.session_state.get(key, "") != text:
        st.session_state[key] = text

    def left() -> None:
        boxes.drafts.pop(key, None)
        # An idle lock takes the focus, and has emptied the box by now.
        if key in st.session_state and key not in boxes.outdated:
            store(st.session_state[key])

    look.setdefault("on_change", left)
    st.text_area(label, text, key=key, persist_state="session", **look)
    return key


def keep_typing(page: str) -> None:
    """Once on every page: collect what is being typed, and lock the caseload if nobody is there."""
    boxes, own = held(_Boxes), desk()
    arrived = (page, session_id()) != (boxes.page, boxes.session)
    boxes.visit += arrived
    if own and own.away > 60 * IDLE_MINUTES:  # the tab was closed, or its computer asleep
        _lock_if_idle()
    if own:
        own.away = 0
    # Text that is on its way can cut this run short before its box is drawn again.
    stores = boxes.stores.get(page, {})
    if session_id() != boxes.session:
        boxes.inherited = set(stores)
    due = boxes.drafts.keys() | (boxes.inherited - boxes.outdated)
    awaited = {key: store for key, store in stores.items() if arrived or key in due}
    boxes.page, boxes.session, boxes.stores[page] = page, session_id(), awaited

    def collect() -> None:
        if typed := st.session_state[KEEPER].get("typed"):
            key, text = typed["key"], typed["text"]
            boxes.drafts.pop(key, None)
            for store in filter(None, (each.get(key) for each in boxes.stores.values())):
                store(text)
                boxes.drafts |= {key: text} if typed["draft"] else {}
            if key in boxes.inherited and not typed["draft"]:
                boxes.outdated.add(key)
            boxes.receipt = typed["receipt"] or 0

    st.components.v2.component("typed", js=SCRIPT)(
        key=KEEPER,
        data={
            "visit": boxes.visit,
            "emptied": f"{st.session_state.get(CLEARS, 0)} {boxes.locks}",
            "receipt": boxes.receipt,
            "drafts": list(boxes.drafts),
            "work": has_work(),
            "desk": own and own.id,
            "load": own and own.load,
            "idle": 60 * IDLE_MINUTES if workspace().store else 0,
            "idled": boxes.idled,
        },
        on_back_change=lambda: None,
        on_typed_change=collect,
        on_idle_change=_lock_if_idle,
    )


def lock_caseload() -> None:
    """Forget the caseload's key and people, and what their boxes still hold."""
    lock_states([workspace(), held(_Boxes)])
    for key in [key for key in st.session_state if str(key).startswith("typed-notes")]:
        del st.session_state[key]


def lock_states(states: Iterable[object]) -> None:
    """Lock the caseload among a tab's held states, if there is one. It needs no page."""
    by_kind: dict[type, Any] = {type(state): state for state in list(states)}
    if (space := by_kind.get(Workspace)) and space.store:
        space.lock()
        boxes: _Boxes = by_kind[_Boxes]
        boxes.stores.clear()
        boxes.drafts.clear()
        boxes.locks += 1


def _lock_if_idle() -> None:
    held(_Boxes).idled += 1
    if workspace().store:
        lock_caseload()
