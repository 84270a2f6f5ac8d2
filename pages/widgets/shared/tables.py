"""Small static tables whose cells stay text. ``st.table`` would render them as Markdown."""

from collections.abc import Iterable, Sequence

import streamlit as st

from core.reports.shared.templates import macros


def table(header: Sequence[str] | None, rows: Iterable[Sequence[object]]) -> None:
    """With no header, each row's first cell is its heading."""
    st.html(macros("shared/table.html").table(header, rows))
