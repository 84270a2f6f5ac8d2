"""The access check that every page passes before it draws anything else."""

import os

import streamlit as st

from core import access
from core.errors import InputError


def require_access() -> bool:
    """Stop the page unless this visitor may see it. Return whether they had to sign in."""
    secrets = st.secrets.to_dict() if st.secrets.load_if_toml_exists() else {}
    reachable = not access.is_loopback(st.get_option("server.address") or "127.0.0.1")
    if not (reachable or "auth" in secrets or os.environ.get(access.LOGIN_REQUIRED)):
        return False
    try:
        access.check_login(secrets)
    except InputError as error:
        st.title("PhraseLens is locked", anchor=False)
        st.text(f"This server needs a login, and it is not set up. {error}")
        st.stop()
    if not st.user.get("is_logged_in"):
        st.title("Sign in to PhraseLens", anchor=False)
        st.write("This server is for a team's listed accounts.")
        st.button("Sign in", on_click=st.login, type="primary")
        st.stop()
    if not access.is_allowed(st.user.to_dict(), secrets):
        st.title("This account has no access", anchor=False)
        st.write("Ask whoever runs this server to add your e-mail address to its list.")
        st.button("Sign out", on_click=st.logout)
        st.stop()
    return True
