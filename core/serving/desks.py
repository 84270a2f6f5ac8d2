"""Each browser tab's work, in memory, so that it outlives a reload and not a closed tab's time."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from .sign_ins import Stay


@dataclass(eq=False)
class Desk:
    """What one tab holds. A reload starts a new session, which takes the desk over."""

    browser: str
    stay: Stay | None
    """Who is signed in, where the server has a login."""
    session: str
    id: str = field(default_factory=secrets.token_urlsafe)
    """Known only to the tab."""
    states: dict[str, object] = field(default_factory=dict)
    seen: float = field(default_factory=time.time)
    """When its tab was last connected."""
    connected: bool = True
    away: float = 0
    """The most seconds for which its tab was gone, until a page resets this."""
    unattended: float = 0
    """Seconds since its tab went, without any that this machine slept: those must cost no work."""


class Desks:
    """Threads may share it."""

    def __init__(self) -> None:
        self._desks: dict[str, Desk] = {}
        self._replaced: list[str] = []
        self._lock = threading.Lock()

    def of(self, browser: str, stay: Stay | None) -> list[Desk]:
        """The desks of one browser, under one sign-in."""
        with self._lock:
            return [d for d in self._desks.values() if d.browser == browser and d.stay is stay]

    def open(
        self, browser: str, stay: Stay | None, session: str, asked: str = "", reloaded: bool = False
    ) -> Desk:
        """The desk whose id the tab ``asked`` for, if it may have it, or else a new one.

        A duplicated tab knows the id too. So only a reload takes a desk that seems to be in use.
        """
        with self._lock:
            desk = self._desks.get(asked)
            own = desk and desk.browser == browser and desk.stay is stay
            if not (desk and own and (reloaded or not desk.connected)):
                desk = Desk(browser, stay, session)
                self._desks[desk.id] = desk
            elif desk.session != session:
                self._replaced.append(desk.session)
                desk.session, desk.connected = session, True
            return desk

    def look(self, connected: Callable[[str], bool]) -> None:
        """Note which sessions still have their tab."""
        now = time.time()
        with self._lock:
            for desk in self._desks.values():
                desk.connected = connected(desk.session)
                desk.away = max(desk.away, now - desk.seen)
                if desk.connected:
                    desk.seen, desk.unattended = now, 0

    def sweep(self, connected: Callable[[str], bool], passed: float, kept: float) -> list[str]:
        """Empty each desk whose tab has been gone for ``kept`` seconds, or is gone and signed out.

        ``passed`` is the time since the last sweep. Return the sessions that are over.
        """
        self.look(connected)
        with self._lock:
            ended, self._replaced = self._replaced, []
            for desk in list(self._desks.values()):
                desk.unattended += 0 if desk.connected else passed
                signed_out = desk.stay and desk.stay.ended
                if not desk.connected and (desk.unattended >= kept or signed_out):
                    del self._desks[desk.id]
                    desk.states.clear()
                    ended.append(desk.session)
        return ended


DESKS = Desks()
