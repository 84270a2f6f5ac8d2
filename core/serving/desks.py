"""Each browser tab's work, in memory. It outlives a reload or a sleep, and not a closed tab."""

import secrets
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from .sign_ins import Stay

SWEEP_SECONDS = 5
CLOSED_SECONDS = 5 * 60
"""How long a closed tab's desk is kept, in case that was a slip."""
RESTING_SECONDS = 15 * 60
"""After this long without a word from its tab, a desk loses its session and locks its caseload."""
SILENT_SECONDS = 24 * 3600
"""How long a silent tab's desk is kept if it holds no work. The tab may be asleep, or crashed."""
BROWSER_SECONDS = 30 * 24 * 3600
"""How long a browser keeps its name, and so how long it can come back for its work."""


def any_work(states: Iterable[object]) -> bool:
    """Whether dropping these states would lose marks, notes or an analysis."""
    return any(getattr(state, "has_work", False) for state in list(states))


@dataclass(eq=False)
class Desk:
    """What one tab holds. A reload starts a new session, which takes the desk over."""

    browser: str
    stay: Stay | None
    """Who is signed in, where the server has a login."""
    session: str
    """Empty while it rests."""
    id: str = field(default_factory=secrets.token_urlsafe)
    """Known only to the tab."""
    load: str = field(default_factory=secrets.token_urlsafe)
    """Names this load of the page, so that the last one's farewell cannot close a reloaded tab."""
    closed: bool = False
    """The tab said that it was closing, or leaving for another site."""
    states: dict[str, object] = field(default_factory=dict)
    seen: float = field(default_factory=time.time)
    """When its tab was last connected."""
    connected: bool = True
    away: float = 0
    """The most seconds for which its tab was gone, until a page resets this."""
    unattended: float = 0
    """Seconds since its tab went, without any that this machine slept: those must cost no work."""

    @property
    def over(self) -> bool:
        """Whether its tab has gone for good."""
        if self.connected:
            return False
        if self.stay and self.stay.ended:
            return True
        silent = BROWSER_SECONDS if any_work(self.states.values()) else SILENT_SECONDS
        return self.unattended >= (CLOSED_SECONDS if self.closed else silent)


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
                self._replaced += filter(None, [desk.session])
                desk.session, desk.connected, desk.closed = session, True, False
                desk.load = secrets.token_urlsafe()
            return desk

    def close(self, load: str) -> None:
        """A tab says that it is closing."""
        with self._lock:
            for desk in self._desks.values():
                desk.closed |= desk.load == load

    def look(self, connected: Callable[[str], bool]) -> None:
        """Note which sessions still have their tab."""
        now = time.time()
        with self._lock:
            for desk in self._desks.values():
                was, desk.connected = desk.connected, connected(desk.session)
                if desk.connected and not was:  # the browser's Back button has revived the page
                    desk.closed = False
                desk.away = max(desk.away, now - desk.seen)
                if desk.connected:
                    desk.seen, desk.unattended = now, 0

    def sweep(
        self, connected: Callable[[str], bool], passed: float, rest: Callable[[Desk], None]
    ) -> list[str]:
        """Empty each desk that is over, and call ``rest`` once for each that has fallen silent.

        ``passed`` is the time since the last sweep. Return the sessions that have ended.
        """
        self.look(connected)
        with self._lock:
            ended, self._replaced = self._replaced, []
            for desk in [desk for desk in self._desks.values() if not desk.connected]:
                desk.unattended += passed
                if desk.over:
                    del self._desks[desk.id]
                    desk.states.clear()
                    ended.append(desk.session)
                elif desk.session and desk.unattended >= RESTING_SECONDS:
                    rest(desk)
                    ended.append(desk.session)
                    desk.session = ""
        return ended


DESKS = Desks()
