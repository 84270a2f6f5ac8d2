"""One person at a glance, for choosing among many. It ranks nobody."""

from dataclasses import dataclass
from datetime import date

from ..review.corrections import corrected
from ..review.findings import Findings
from .case import Case


@dataclass(frozen=True)
class Glance:
    """Counts of the posts within the person's dates, apart from ``outside``."""

    posts: int
    read_first: int
    outside: int
    """Posts with a read-first sign that the dates would hide."""
    unreadable: int
    waiting: int
    last_read_first: date | None
    last_post: date | None


def glance(case: Case, findings: Findings) -> Glance:
    """With the clinician's corrections."""
    days: list[date | None] = []
    urgent: list[date | None] = []
    outside = unreadable = waiting = 0
    for name, post in zip(case.ids, case.history.posts, strict=True):
        finding, own = findings.posts.get(post.text), case.corrections.get(name, {})
        signs = finding.signs.found if finding else ()
        first = any(corrected(sign, own, findings.read_first).read_first for sign in signs)
        if not case.dates.shows(post.date):
            outside += first
            continue
        days.append(post.date.date() if post.date else None)
        urgent += days[-1:] if first else []
        waiting += not finding
        unreadable += bool(finding and not finding.signs.readable)
    latest = [max(filter(None, some), default=None) for some in (urgent, days)]
    return Glance(len(days), len(urgent), outside, unreadable, waiting, *latest)
