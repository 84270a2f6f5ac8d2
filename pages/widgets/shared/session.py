"""One visitor's state, and the Clear button's work. Users' text is kept nowhere else."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

CLEARS = "clears"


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
