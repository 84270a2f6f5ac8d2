"""Words that every page, report and command shares: the standing notice, dates and counts."""

from collections.abc import Container, Iterable
from datetime import date
from itertools import count

NOTICE = (
    "PhraseLens is a research aid. It is not clinically validated, gives no diagnosis, "
    "and is not for emergencies. A low score is no reassurance."
)


def date_text(when: date | None) -> str:
    return f"{when.day} {when:%b %Y}" if when else "undated"


def span_text(dates: Iterable[date | None]) -> str:
    """Such as ", 3 May 2025 to 9 Jun 2025", to follow a count. It is empty if none is known."""
    days = sorted(filter(None, dates), key=date.toordinal)
    return ", " * bool(days) + " to ".join(dict.fromkeys(map(date_text, days[:1] + days[-1:])))


def count_text(posts: int) -> str:
    return f"{posts:,} {'post' if posts == 1 else 'posts'}"


def unused_name(stem: str, taken: Container[str], suffix: str = "") -> str:
    """The name itself if it is free, or else one such as "posts (2).csv"."""
    names = (f"{stem} ({n}){suffix}" if n > 1 else stem + suffix for n in count(1))
    return next(name for name in names if name not in taken)
