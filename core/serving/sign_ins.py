"""How long each browser's sign-in lasts. A cookie cannot be taken back, so the server remembers."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

TAB_SECONDS = 180
"""An open tab reports at least this often, even in the background."""


@dataclass
class Stay:
    """One account in one browser, from signing in to signing out, over any number of tabs."""

    account: str
    renewed: float
    """When it last signed in."""
    ended: bool = False
    tabs: set[str] = field(default_factory=set)
    """Those that were let in. A later sign-in renews them, and no others."""
    work: dict[str, float] = field(default_factory=dict)
    """By tab: when it was last seen to hold marks or notes."""

    def has_work(self, now: float) -> bool:
        return any(now - seen < TAB_SECONDS for seen in list(self.work.values()))


class SignIns:
    """Holds no text. A restart forgets who signed out, so no earlier sign-in counts after it."""

    def __init__(self, started: float) -> None:
        self._started = int(started)  # as a token counts time
        self._by_token: dict[str, Stay] = {}
        self._by_browser: dict[str, list[Stay]] = {}
        self._lock = threading.Lock()

    def stay(self, claims: Mapping[str, Any], browser: str | None) -> Stay | None:
        """The stay that this ID token belongs to, unless it is over."""
        issued, account = claims.get("iat"), str(claims.get("sub"))
        if not isinstance(issued, int | float) or issued < self._started:
            return None
        token = repr((account, issued, claims.get("nonce")))
        with self._lock:
            if token not in self._by_token:
                stays = self._by_browser.setdefault(browser or token, [])
                same = [stay for stay in stays if stay.account == account and not stay.ended]
                if not same:
                    stays += (same := [Stay(account, issued)])
                same[0].renewed = max(same[0].renewed, issued)
                self._by_token[token] = same[0]
            return None if self._by_token[token].ended else self._by_token[token]

    def sign_out(self, claims: Mapping[str, Any], browser: str | None) -> None:
        """End this token's stay, and any other account's in the same browser."""
        own = self.stay(claims, browser)
        with self._lock:
            for stay in [*self._by_browser.pop(browser or "", []), *filter(None, [own])]:
                stay.ended = True


def seconds_left(stay: Stay, tab: str, issued: float, lifetime: float, now: float) -> float:
    """For a tab whose own token was issued then. It is let in if there are any."""
    if now < issued + lifetime:
        stay.tabs.add(tab)
    return (stay.renewed if tab in stay.tabs else issued) + lifetime - now
