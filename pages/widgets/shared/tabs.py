"""Tabs and folds, of which only the open ones are drawn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.widgets.shared.session import held


@dataclass
class _Open:
    """Streamlit forgets the open tab on a visit to another page."""

    titles: dict[str, str] = field(default_factory=dict)
    folds: dict[str, bool] = field(default_factory=dict)


def draw_tabs(key: str, parts: Mapping[str, Callable[[], None]]) -> None:
    last = held(_Open).titles
    if last.get(key) in parts:
        st.session_state.setdefault(key, last[key])
    tabs = st.tabs(list(parts), key=key, on_change="rerun")
    for tab, (title, draw) in zip(tabs, parts.items(), strict=True):
        if tab.open:
            last[key] = title
            with tab:
                draw()


def open_fold(
    label: str, key: str, *, at_first: bool = False, look: Literal["default", "compact"] = "default"
) -> DeltaGenerator | None:
    """Draw an expander, and give it if it is open. It stays so when its label changes."""
    last = held(_Open).folds
    st.session_state[key] = last[key] = st.session_state.get(key, last.get(key, at_first))
    fold = st.expander(label, key=key, type=look, on_change="rerun")
    return fold if fold.open else None
