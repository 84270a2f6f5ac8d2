"""One tab's state, and the Clear button's work. Users' text is kept nowhere else in memory."""

import gc
from dataclasses import replace
from typing import TypeVar

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.caseload.workspace import Workspace
from core.phrases.sheet import Sheets
from core.serving.desks import DESKS, Desk, any_work
from core.serving.sign_ins import Stay
from pages.widgets.shared.sign_in_routes import BROWSER_COOKIE

CLEARS, DESK = "clears", "desk"
_ASK_THE_TAB = """export default ({ setStateValue }) => setStateValue("tab", {
  desk: sessionStorage.phraselensDesk ?? "",
  reloaded: performance.getEntriesByType("navigation")[0]?.type === "reload",
})"""
State = TypeVar("State")


def held(kind: type[State]) -> State:
    """This tab's one object of a class, made at first use. It outlives a reload."""
    key = f"{kind.__module__}.{kind.__name__}"
    state: State | None = st.session_state.get(key)
    if state is None:
        state = st.session_state[key] = kind()
    if own := desk():
        own.states[key] = state
    return state


def workspace() -> Workspace:
    """This visitor's people, posts, marks and notes."""
    return held(Workspace)


def has_work() -> bool:
    """Whether clearing this tab would lose marks, notes or an analysis."""
    return any_work(st.session_state.values())


def fresh_key(name: str) -> str:
    """A widget key that changes at each Clear, so that the browser forgets the value too."""
    return f"{name}-{st.session_state.get(CLEARS, 0)}"


def clear() -> None:
    """Forget everything that this visitor pasted, uploaded, noted or chose."""
    clears, own = st.session_state.get(CLEARS, 0) + 1, desk()
    workspace().close()
    st.session_state.clear()
    st.session_state[CLEARS] = clears
    if own:
        own.states = {CLEARS: clears}
        st.session_state[DESK] = own
    if context := get_script_run_ctx():  # Streamlit would keep uploads until the tab is closed
        context.uploaded_file_mgr.remove_session_files(context.session_id)
        # The browser can still report the old widgets, whose callbacks would find their keys gone.
        widgets = context.session_state._state._new_widget_state.widget_metadata
        for name, widget in list(widgets.items()):
            widgets[name] = replace(widget, callback=None, callbacks=None, callback_args=None)
    gc.collect()


def session_id() -> str:
    """Streamlit's name for this load of this tab."""
    context = get_script_run_ctx()
    return context.session_id if context else ""


def desk() -> Desk | None:
    """This tab's desk, once ``find_desk`` has run."""
    found: Desk | None = st.session_state.get(DESK)
    return found


def find_desk(stay: Stay | None) -> None:
    """After a reload or a long sleep, take back this tab's work, once it says which tab it is."""
    browser = st.context.cookies.get(BROWSER_COOKIE, session_id())
    if desk() or not isinstance(browser, str):
        return
    asked, reloaded = "", False
    if others := DESKS.of(browser, stay):
        ask = st.components.v2.component("tab", js=_ASK_THE_TAB)
        with st.container(key="unseen-question"):
            answer = ask(key="which-tab", on_tab_change=lambda: None).get("tab")
        if not answer:
            st.skeleton()
            st.stop()
        asked, reloaded = str(answer["desk"]), bool(answer["reloaded"])
        DESKS.look(runtime.get_instance().is_active_session)
    own = DESKS.open(browser, stay, session_id(), asked, reloaded)
    st.session_state.update({**own.states, DESK: own})
    if others:  # without the question, whose going would later move every box on the page
        st.rerun()


def explain_post(text: str, whose: str = "") -> None:
    """Open the phrase page on this post. With ``whose``, a person's id, its notes come back too."""
    held(Sheets).show(text, whose)
    st.switch_page("pages/phrases.py")
