"""How long each browser's sign-in lasts. A cookie cannot be taken back, so the server remembers."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .access import subject_of

MOST_BEGUN = 100_000
"""Anyone can begin a sign-in, so only this many unfinished ones are remembered."""


@dataclass(eq=False)
class Stay:
    """One account in one browser, from signing in to signing out, over any number of tabs."""

    account: str
    signed_in: dict[str, float] = field(default_factory=dict)
    """When each of its sign-ins began, by the nonce in its ID token."""
    ended: bool = False
    tabs: set[str] = field(default_factory=set)
    """Those that were let in. A later sign-in renews them, and no others."""

    def seconds_left(self, tab: str, nonce: str, lifetime: float, now: float) -> float:
        """For a tab whose own ID token has this nonce. It is let in if there are any."""
        own = self.signed_in[nonce]
        if now < own + lifetime:
            self.tabs.add(tab)
        return (max([*self.signed_in.values()]) if tab in self.tabs else own) + lifetime - now


class SignIns:
    """Holds no text. A restart forgets who signed out, so only a sign-in begun since then counts.

    A sign-in is known by its nonce and timed by our clock, since providers backdate ``iat``.
    """

    def __init__(self) -> None:
        self._begun: dict[str, float] = {}
        self._by_nonce: dict[str, Stay] = {}
        self._by_browser: dict[str, list[Stay]] = {}
        self._lock = threading.Lock()

    def begin(self, nonce: str, now: float) -> None:
        """A visitor leaves for the provider, whose ID token will repeat this nonce."""
        with self._lock:
            self._begun[nonce] = now
            if len(self._begun) > MOST_BEGUN:
                del self._begun[next(iter(self._begun))]

    def knows(self, claims: Mapping[str, Any]) -> bool:
        """Whether this ID token's sign-in began since the server started."""
        nonce = claims.get("nonce")
        return nonce in self._begun or nonce in self._by_nonce

    def stay(self, claims: Mapping[str, Any], browser: str | None) -> Stay | None:
        """The stay that this ID token belongs to, unless it is over."""
        nonce, account = str(claims.get("nonce")), subject_of(claims)
        with self._lock:
            if nonce in self._begun:
                stays = self._by_browser.setdefault(browser or nonce, [])
                same = [stay for stay in stays if stay.account == account]
                if not same:
                    stays += (same := [Stay(account)])
                same[0].signed_in[nonce] = self._begun.pop(nonce)
                self._by_nonce[nonce] = same[0]
            stay = self._by_nonce.get(nonce)
            return stay if stay and not stay.ended and stay.account == account else None

    def sign_out(self, claims: Mapping[str, Any], browser: str | None) -> None:
        """End this token's stay, and any other account's in the same browser."""
        own = self.stay(claims, browser)
        with self._lock:
            for stay in [*self._by_browser.pop(browser or "", []), *filter(None, [own])]:
                stay.ended = True


SIGN_INS = SignIns()
