"""Messages, headings and tables. They can hold users' text, which must not be read as Markdown."""

import re
from collections.abc import Iterable, Sequence

import streamlit as st

from core.reports.shared.escaping import visible
from core.reports.shared.templates import SHARED, fill


def literal(text: str) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"([\\`*_\[\]<>#$~:|!&])", r"\\\1", visible(text))


def table(header: Sequence[str] | None, rows: Iterable[Sequence[object]]) -> None:
    """With no header, each row's first cell is its heading."""
    st.html(SHARED.table(header, rows))


def plain(text: str) -> None:
    """Text from a file or a user, which is drawn with no Markdown."""
    st.text(visible(text), width="stretch")


def markup(template: str, /, **values: object) -> None:
    """A line or two of HTML. ``template`` is a literal, and the values are escaped."""
    st.html(fill(template, **values))


def heading(text: str) -> None:
    markup('<h2 class="pl-part">{{ text }}</h2>', text=text)
