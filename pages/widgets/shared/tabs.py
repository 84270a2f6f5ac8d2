"""Tabs of which only the open one is drawn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import streamlit as st

from pages.widgets.shared.session import held


@dataclass
class _Open:
    """Streamlit forgets the open tab on a visit to another page."""

    titles: dict[str, str] = field(default_factory=dict)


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
