"""Error messages on a page. They can hold a file's or a model's name, which must stay text."""

import re
from typing import NoReturn

import streamlit as st

from core.errors import InputError
from core.reports.shared.escaping import visible


def literal(text: str) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"([\\`*_\[\]<>#$~:|!&])", r"\\\1", visible(text))


def stop_with(error: InputError) -> NoReturn:
    """Show the message and end the page."""
    st.error(literal(str(error)))
    st.stop()
