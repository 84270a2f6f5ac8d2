"""Controls that keep their value, their click or their open part through any redraw."""

import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any, TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.histories.sources import HeldFile
from pages.widgets.shared.session import fresh_key, held

WAITS_SECONDS = 30
"""A click on a button that has since left the page is forgotten after this long."""
FIRST = object()
"""As a value, it stands for the first of the options."""
Thing = TypeVar("Thing")
Store = Callable[[Any], object]


@dataclass
class _Controls:
    """What Streamlit forgets when a run is cut short, or on a visit to another page."""

    clicks: dict[str, float] = field(default_factory=dict)
    """When each click was made. This and the next two go by the control's key."""
    tabs: dict[str, str] = field(default_factory=dict)
    folds: dict[str, bool] = field(default_factory=dict)
    uploads: int = 0
    """This count is part of each upload box's key, so the browser forgets what was handed over."""


def pressed(label: str, key: str, button: Callable[..., bool] = st.button, **look: Any) -> bool:
    """Draw a button. It is true once for each click, in the first run that gets this far.

    Streamlit reports a click only to the run that it starts. Anything else that happens meanwhile,
    such as a note being saved or the list growing, can cut that run short before the button.
    """
    made = held(_Controls).clicks
    button(label, key=key, on_click=lambda: made.update({key: time.monotonic()}), **look)
    return time.monotonic() - made.pop(key, float("-inf")) < WAITS_SECONDS


def kept(key: str) -> dict[str, Any]:
    """The arguments that make a widget hold its own value, also while it is not drawn."""
    return {"key": key, "persist_state": "session"}


def bound(key: str, value: object, store: Store) -> dict[str, Any]:
    """The arguments that make a widget show ``value`` and give ``store`` any change.

    The value is its default too. A widget that is still loading in the browser misses what is
    sent through the state, and would send its default back as the user's choice.
    """
    if key in st.session_state and st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "value": value, "on_change": lambda: store(st.session_state[key])}


def choose(
    label: str,
    key: str,
    options: Iterable[Thing],
    value: Any = FIRST,
    store: Store | None = None,
    widget: Callable[..., Any] = st.selectbox,
    **look: Any,
) -> Thing:
    """One of the options, to which a mapping gives titles. With a ``store`` it is ``bound``.

    With none it is ``kept``, and ``value`` is only where it starts.
    """
    names = list(options)
    value = names[0] if value is FIRST else value
    look |= bound(key, value, store) if store else kept(key)
    look.pop("value", None)  # these widgets take it under another name
    if isinstance(options, Mapping):
        look["format_func"] = options.__getitem__
    if widget == st.segmented_control:
        look = {"default": value, "required": True} | look
    else:
        look["index"] = names.index(value) if value in names else None
    return cast(Thing, widget(label, names, **look))


switch = partial(choose, widget=st.segmented_control)


def date_box(label: str, key: str, day: date | None, store: Store) -> None:
    """A day, or none. The calendar reaches any day that it is given."""
    st.date_input(
        label,
        min_value=min(day or date.max, date(1990, 1, 1)),
        max_value=max(day or date.min, date(date.today().year + 5, 12, 31)),
        format="YYYY-MM-DD",
        width=150,
        **bound(key, day, store),
    )


def file_box(label: str, store: Callable[[list[HeldFile]], object], **look: Any) -> None:
    """An upload box that gives its files to ``store``. Neither it nor Streamlit keeps a copy."""
    state, context = held(_Controls), get_script_run_ctx()
    key = fresh_key(f"files-{label}-{state.uploads}")

    def take() -> None:
        given = value if isinstance(value := st.session_state[key], list) else [value]
        if context and (files := [file for file in given if isinstance(file, UploadedFile)]):
            store([HeldFile(file.name, file.getvalue()) for file in files])
            state.uploads += 1
            for file in files:
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]

    st.file_uploader(label, key=key, on_change=take, **look)


def draw_tabs(key: str, parts: Mapping[str, Callable[[], None]]) -> None:
    """Only the open tab is drawn."""
    last = held(_Controls).tabs
    if last.get(key) in parts:
        st.session_state.setdefault(key, last[key])
    tabs = st.tabs(list(parts), key=key, on_change="rerun")
    for tab, (title, draw) in zip(tabs, parts.items(), strict=True):
        if tab.open:
            last[key] = title
            with tab:
                draw()


def open_fold(label: str, key: str, *, at_first: bool = False) -> DeltaGenerator | None:
    """Draw an expander, and give it if it is open. It stays so when its label changes."""
    last = held(_Controls).folds
    st.session_state[key] = last[key] = st.session_state.get(key, last.get(key, at_first))
    fold = st.expander(label, key=key, on_change="rerun")
    return fold if fold.open else None


def paged(
    things: Sequence[Thing], name: str, draw: Callable[[Thing], object], size: int = 10
) -> None:
    """Draw one page of a list, and a way to turn it. The page is kept while the list changes."""
    key, count = f"pages-{name}", math.ceil(len(things) / size)
    page = at_most(key, count)
    for thing in things[(page - 1) * size : page * size]:
        draw(thing)
    if count > 1:
        st.pagination(count, **kept(key))


def at_most(key: str, most: int) -> int:
    """The number that a ``kept`` control holds, lowered if its list has become shorter."""
    if st.session_state.get(key, 1) > max(most, 1):
        st.session_state[key] = max(most, 1)
    return int(st.session_state.get(key, 1))
