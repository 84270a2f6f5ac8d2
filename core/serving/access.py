"""Who may use a dashboard that is served to a team."""

import ipaddress
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from ..errors import InputError

LOGIN_REQUIRED = "PHRASELENS_LOGIN_REQUIRED"
"""Set by ``serve``, so that losing the secrets file locks the pages and never opens them."""

AUTH_KEYS = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")
ACCOUNTS, SUBJECTS = "allowed_accounts", "allowed_subjects"
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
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


def through_a_proxy(headers: Mapping[str, Any]) -> bool:
    """Whether a request says that a proxy passed it on, so that it may come from anywhere."""
    return any(isinstance(headers.get(name), str) for name in PROXY_HEADERS)


def check_login(secrets: Mapping[str, Any]) -> str:
    """Refuse an incomplete login set-up. Return the host name that visitors use."""
    auth = _section(secrets, "auth")
    if missing := [key for key in AUTH_KEYS if not (auth.get(key) and isinstance(auth[key], str))]:
        raise InputError(f"The secrets file needs {', '.join(missing)} under [auth].")
    if len(auth["cookie_secret"]) < SHORTEST_SECRET:
        raise InputError(f"cookie_secret needs at least {SHORTEST_SECRET} random characters.")
    if not (_listed(secrets, ACCOUNTS) or _listed(secrets, SUBJECTS)):
        raise InputError(f"The secrets file must list {ACCOUNTS} or {SUBJECTS} in [phraselens].")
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


def subject_of(claims: Mapping[str, Any]) -> str:
    """The provider's lasting name for an account. One with tenants, as Entra is, names that too."""
    if tenant := claims.get("tid"):
        return f"{tenant}/{claims.get('oid') or claims.get('sub')}"
    return str(claims.get("sub") or "")


def refusal(claims: Mapping[str, Any], secrets: Mapping[str, Any]) -> str | None:
    """Why the signed-in account is not let in, naming it. ``None`` if it is.

    An address counts only if the provider says that it verified it: some let people type any.
    """
    email, subject = claims.get("email"), subject_of(claims)
    if subject in _listed(secrets, SUBJECTS):
        return None
    ask = "Ask whoever runs this server to add"
    if not isinstance(email, str) or claims.get("email_verified") not in (True, "true"):
        name = email or claims.get("preferred_username") or claims.get("name") or subject
        return (
            f"You signed in as {name}. Your sign-in service gave no verified e-mail address. "
            f"{ask} {subject} to {SUBJECTS}."
        )
    if _fold(email) not in map(_fold, _listed(secrets, ACCOUNTS)):
        return f"You signed in as {email}. {ask} it to {ACCOUNTS}."
    return None


def _listed(secrets: Mapping[str, Any], name: str) -> set[str]:
    listed = _section(secrets, "phraselens").get(name)
    return {str(entry).strip() for entry in listed} - {""} if isinstance(listed, list) else set()


def _fold(email: str) -> str:
    """Only ASCII letters lose their case: "K", the kelvin sign, must not pass for a k."""
    return email.strip().encode(errors="replace").lower().decode()


def _section(secrets: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    section = secrets.get(name)
    return section if isinstance(section, Mapping) else {}
