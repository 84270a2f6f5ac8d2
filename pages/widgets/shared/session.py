"""One visitor's state, and the Clear button's work. Users' text is kept nowhere else."""

import gc
from typing import TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.caseload.workspace import Workspace

CLEARS = "clears"
State = TypeVar("State")


def held(kind: type[State]) -> State:
    """This visitor's one object of a class, made at first use."""
    key = f"{kind.__module__}.{kind.__name__}"
    if key not in st.session_state:
        st.session_state[key] = kind()
    state: State = st.session_state[key]
    return state


def workspace() -> Workspace:
    """This visitor's people, posts, marks and notes."""
    return held(Workspace)


def has_work() -> bool:
    """Whether clearing would lose anything: marks, notes or an analysis."""
    return any(getattr(state, "has_work", False) for state in st.session_state.values())


def fresh_key(name: str) -> str:
    """A widget key that changes at each Clear, so that the browser forgets the value too."""
    return f"{name}-{st.session_state.get(CLEARS, 0)}"


def clear() -> None:
    """Forget everything that this visitor pasted, uploaded, noted or chose."""
    clears = st.session_state.get(CLEARS, 0) + 1
    st.session_state.clear()
    st.session_state[CLEARS] = clears
    if context := get_script_run_ctx():  # Streamlit would keep uploads until the tab is closed
        context.uploaded_file_mgr.remove_session_files(context.session_id)
    gc.collect()
