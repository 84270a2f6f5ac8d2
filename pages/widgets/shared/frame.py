"""What surrounds every page. Each page calls it first, so that none can skip the login."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.caseload.case import DeletedError
from core.errors import InputError
from core.reports.shared.templates import STYLE
from core.wording import NOTICE
from pages.widgets.shared.controls import pressed
from pages.widgets.shared.login import require_access, sign_out, work_in_any_tab
from pages.widgets.shared.session import clear, find_desk, has_work, held, workspace
from pages.widgets.shared.typed import keep_typing

ICON = Path(__file__).with_name("icon.svg")
LOGO = Path(__file__).with_name("logo.svg")
OWN_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"


@dataclass
class _Asked:
    """What the visitor is being asked to confirm. It is held, so a redraw leaves it open."""

    end: Callable[[], None] | None = None


def frame(title: str, purpose: str) -> DeltaGenerator:
    """Check access, then draw the title, the Clear button, the page's purpose and the notice.

    Give the place beside the title, for a control that belongs to the whole page.
    """
    _save()
    st.set_page_config(f"{title} · PhraseLens", str(ICON), layout="wide")
    st.html(STYLE + OWN_STYLE)
    st.logo(str(LOGO), size="large")
    stay = require_access()
    find_desk(stay)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(title, anchor=False)
        beside = st.container(width="content")
        if pressed("Clear everything", "clear"):
            held(_Asked).end = _clear
        if stay and pressed("Sign out", "sign-out"):
            held(_Asked).end = _sign_out
    with st.container(gap="xxsmall"):
        st.write(purpose)
        st.caption(NOTICE)
        keep_typing(title)
        if end := held(_Asked).end:
            if work_in_any_tab() if end is _sign_out else has_work():
                _ask_first(end)
            else:
                end()
    return beside


def _save() -> None:
    """What this run's click or typing changed reaches the caseload before anything can end it."""
    try:
        workspace().save()
    except DeletedError as error:
        st.toast(str(error), duration="long")
    except InputError:
        pass  # the history page says why, and Clear asks first


def _withdraw() -> None:
    held(_Asked).end = None


@st.dialog("Clear your work too?", on_dismiss=_withdraw)
def _ask_first(end: Callable[[], None]) -> None:
    st.write("Marks, notes and analyses that you have not downloaded will be gone for good.")
    if workspace().store:
        st.write("What is saved in your caseload stays there, locked.")
    if end is _sign_out:
        st.write("Signing out clears every tab of this browser.")
    with st.container(horizontal=True):
        label = "Clear them and sign out" if end is _sign_out else "Clear them too"
        st.button(label, key="clear-anyway", on_click=end)
        if pressed("Keep everything", "keep-everything"):
            _withdraw()
            st.rerun()


def _clear() -> None:
    clear()
    st.rerun()


def _sign_out() -> None:
    sign_out()
    st.rerun()
