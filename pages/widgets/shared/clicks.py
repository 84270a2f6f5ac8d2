"""Buttons whose click outlives its run.

Streamlit reports a click only to the run that it starts. Anything else that happens meanwhile, such
as a note being saved or the list growing, can cut that run short before it reaches the button.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from pages.widgets.shared.session import held

WAITS_SECONDS = 30
"""A click on a button that has since left the page is forgotten after this long."""


@dataclass
class _Clicks:
    made: dict[str, float] = field(default_factory=dict)
    """By key: when."""


def pressed(label: str, key: str, button: Callable[..., bool] = st.button, **look: Any) -> bool:
    """Draw a button. It is true once for each click, in the first run that gets this far."""
    made = held(_Clicks).made
    button(label, key=key, on_click=lambda: made.update({key: time.monotonic()}), **look)
    return time.monotonic() - made.pop(key, float("-inf")) < WAITS_SECONDS
