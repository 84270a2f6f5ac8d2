"""The access check that every page passes before it draws anything else."""

import math
import os
import time
from typing import Any, Literal, NoReturn

import streamlit as st

from core.errors import InputError
from core.reports.shared.escaping import one_line
from core.serving import access
from core.serving.desks import DESKS, any_work
from core.serving.sign_ins import SIGN_INS, Stay
from pages.widgets.shared.session import clear, desk, has_work, session_id
from pages.widgets.shared.sign_in_routes import BROWSER_COOKIE, OUTCOME
from pages.widgets.shared.typed import keep_typing

WARNING_SECONDS = 15 * 60
WATCH_SECONDS = 3
FAILURES = {
    "cancelled": "The sign-in was cancelled, or your sign-in service denied it.",
    "refused": "Your sign-in service refused the request. Tell whoever runs this server.",
    "unreachable": "The sign-in service could not be reached. Try again in a moment.",
    "failed": "The sign-in could not be completed. It may have taken too long, or cookies may be "
    "blocked. If it happens again, tell whoever runs this server.",
}
_LEAVING = "leaving"
Standing = Literal["out", "expired", "ending", "in"]


def require_access() -> Stay | None:
    """Stop the page unless this visitor may see it. Return their stay, if there is a login."""
    secrets = _secrets()
    reachable = not access.is_loopback(st.get_option("server.address") or "127.0.0.1")
    reachable |= access.through_a_proxy(st.context.headers)
    if not (reachable or "auth" in secrets or os.environ.get(access.LOGIN_REQUIRED)):
        return None
    try:
        access.check_login(secrets)
    except InputError as error:
        st.title("PhraseLens is locked", anchor=False)
        st.text(f"This server needs a login, and it is not set up. {error}")
        st.stop()
    standing, _ = _standing()
    if standing == "out":
        if st.session_state.get(_LEAVING):
            st.logout()
        clear()
        if st.user.get("is_logged_in") and not SIGN_INS.knows(st.user.to_dict()):
            _offer_sign_in("The server has restarted since you signed in, so sign in again.")
        _offer_sign_in("This server is for a team's listed accounts.")
    if refusal := access.refusal(st.user.to_dict(), secrets):
        st.title("This account has no access", anchor=False)
        st.text(one_line(refusal))
        st.button("Sign out", on_click=sign_out)
        st.stop()
    _watch(standing)
    if standing == "expired":
        _lock(f"A sign-in lasts {_span(access.session_seconds(secrets))}, and yours has ended.")
    if OUTCOME in st.query_params:
        _offer_sign_in("Sign in again, and your other tabs carry on where they were.")
    return _stay()


def account() -> str | None:
    """A lasting name for the account that was let in, or ``None`` where there is no login."""
    stay = _stay()
    if st.user.get("is_logged_in") and not stay:  # another tab signed out during this run
        st.rerun()
    return f"{st.user.get('iss')} {stay.account}" if stay else None


def sign_out() -> None:
    """End every session of this browser, and the worth of its cookie.

    The next run leaves for the provider, since a rerun drops a redirect that is still unsent.
    """
    SIGN_INS.sign_out(st.user.to_dict(), st.context.cookies.get(BROWSER_COOKIE))
    clear()
    st.session_state[_LEAVING] = True


def work_in_any_tab() -> bool:
    """Whether signing out would discard marks or notes."""
    desks = DESKS.of(own.browser, own.stay) if (own := desk()) else []
    return has_work() or any(any_work(each.states.values()) for each in desks)


def _offer_sign_in(why: str) -> NoReturn:
    st.title("Sign in to PhraseLens", anchor=False)
    st.write(why)
    if failure := FAILURES.get(st.query_params.get(OUTCOME, "")):
        st.warning(failure)
    st.button("Sign in", on_click=st.login, type="primary")
    keep_typing("Sign in")
    st.stop()


def _lock(why: str) -> NoReturn:
    """Signing in leaves the page, which would end its session. So it happens in another tab."""
    stay = _stay()
    if not (stay and session_id() in stay.tabs):
        _offer_sign_in(why)
    st.title("Sign in again to carry on", anchor=False)
    st.write(f"{why} Your posts, marks and notes are kept while this tab stays open.")
    with st.container(horizontal=True):
        _renewal_button()
        st.button("Clear them and sign out", key="clear-anyway", on_click=sign_out)
    keep_typing("Sign in")
    st.stop()


@st.fragment(run_every=WATCH_SECONDS)
def _watch(drawn: Standing) -> None:
    """Redraws an idle tab when its sign-in ends or is renewed, here or in another tab."""
    standing, left = _standing()
    if standing != drawn:
        st.rerun()
    warned, ending = st.session_state.get("warned"), standing == "ending"
    st.session_state["warned"] = ending
    if ending and OUTCOME not in st.query_params:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(
                f"Your sign-in ends in {_span(left)}. This tab will lock, and keep your work."
            )
            _renewal_button()
        if not warned:  # the top of the page may have scrolled out of sight
            st.toast("Your sign-in ends soon. Renew it at the top of the page.", duration=60)


def _renewal_button() -> None:
    st.link_button("Sign in again (new tab)", f"./?{OUTCOME}=again", type="primary")


def _standing() -> tuple[Standing, float]:
    """How this visitor's sign-in stands, and the seconds that are left of it."""
    if not (stay := _stay()):
        return "out", 0
    lifetime, claims = access.session_seconds(_secrets()), dict[str, Any](st.user)
    left = stay.seconds_left(session_id(), claims["nonce"], lifetime, time.time())
    if left <= 0:
        return "expired", 0
    return "ending" if left <= min(WARNING_SECONDS, lifetime / 2) else "in", left


def _stay() -> Stay | None:
    if not st.user.get("is_logged_in"):
        return None
    return SIGN_INS.stay(st.user.to_dict(), st.context.cookies.get(BROWSER_COOKIE))


def _secrets() -> dict[str, Any]:
    return st.secrets.to_dict() if st.secrets.load_if_toml_exists() else {}


def _span(seconds: float) -> str:
    count, unit = (
        (seconds / 3600, "hour") if seconds >= 3600 else (math.ceil(seconds / 60), "minute")
    )
    return f"{count:g} {unit}{'' if count == 1 else 's'}"
