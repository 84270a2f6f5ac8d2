"""Who may use a dashboard that is served to a team."""

import ipaddress
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from ..errors import InputError

LOGIN_REQUIRED = "PHRASELENS_LOGIN_REQUIRED"
"""Set by ``serve``, so that losing the secrets file locks the pages and never opens them."""

AUTH_KEYS = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")
SHORTEST_SECRET = 32
SESSION_HOURS = 8
MOST_HOURS = 30 * 24
"""Streamlit's cookie lasts no longer."""


def is_loopback(address: str) -> bool:
    """Whether only this machine can reach the address."""
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def check_login(secrets: Mapping[str, Any]) -> str:
    """Refuse an incomplete login set-up. Return the host name that visitors use."""
    auth = _section(secrets, "auth")
    if missing := [key for key in AUTH_KEYS if not (auth.get(key) and isinstance(auth[key], str))]:
        raise InputError(f"The secrets file needs {', '.join(missing)} under [auth].")
    if len(auth["cookie_secret"]) < SHORTEST_SECRET:
        raise InputError(f"cookie_secret needs at least {SHORTEST_SECRET} random characters.")
    if not _allowed_accounts(secrets):
        raise InputError("The secrets file needs a list, allowed_accounts, under [phraselens].")
    session_seconds(secrets)
    redirect = urlsplit(auth["redirect_uri"])
    if not redirect.hostname or not redirect.path.endswith("/oauth2callback"):
        raise InputError("redirect_uri is the dashboard's full address, ending in /oauth2callback.")
    return str(redirect.hostname)


def session_seconds(secrets: Mapping[str, Any]) -> float:
    """How long a sign-in lasts. The token's own ``exp``, often minutes, is for its delivery."""
    hours = _section(secrets, "phraselens").get("session_hours", SESSION_HOURS)
    if type(hours) not in (int, float) or not 0 < hours <= MOST_HOURS:
        raise InputError(f"session_hours is a number above 0 and at most {MOST_HOURS}.")
    return float(hours) * 3600


def refusal(claims: Mapping[str, Any], secrets: Mapping[str, Any]) -> str | None:
    """Why the signed-in account is not let in, naming it. ``None`` if it is."""
    email = claims.get("email")
    if not isinstance(email, str):
        name = claims.get("preferred_username") or claims.get("name") or claims.get("sub")
        return f"You signed in as {name}, for whom your sign-in service gave no e-mail address."
    if claims.get("email_verified", True) not in (True, "true"):
        return f"You signed in as {email}, which your sign-in service has not verified."
    if _fold(email) not in _allowed_accounts(secrets):
        return f"You signed in as {email}. Ask whoever runs this server to add it to the list."
    return None


def _allowed_accounts(secrets: Mapping[str, Any]) -> set[str]:
    listed = _section(secrets, "phraselens").get("allowed_accounts")
    return {_fold(str(account)) for account in listed} - {""} if isinstance(listed, list) else set()


def _fold(email: str) -> str:
    """Only ASCII letters lose their case: "K", the kelvin sign, must not pass for a k."""
    return email.strip().encode(errors="replace").lower().decode()


def _section(secrets: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    section = secrets.get(name)
    return section if isinstance(section, Mapping) else {}
