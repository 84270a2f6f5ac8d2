"""A history week by week or month by month. Each period counts only its own posts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from .dates import Dates
from .posts import ReadPost

WEEK, MONTH, YEAR = UNITS = ("week", "month", "year")
FITS = {WEEK: 16, MONTH: 72}
"""A longer unit is chosen when there would be more periods than this."""
MOST_PERIODS = 160
"""A unit that gives more is not offered."""
_DAYS = {WEEK: 7, MONTH: 30.4, YEAR: 365}


@dataclass(frozen=True)
class Period:
    """One week, month or year. Each of its counts is a number of posts."""

    start: date
    posts: tuple[int, ...]
    """The indices of the posts that were written in it."""
    signs: Mapping[str, int]
    """By concept: the writer's own present signs, if firm or confirmed."""
    stressed: int
    areas: Mapping[str, int]
    """What the stressed posts are about."""
    unreadable: int


@dataclass(frozen=True)
class Timeline:
    """Every period in order, including those in which nothing was posted."""

    unit: str
    periods: tuple[Period, ...]
    units: tuple[str, ...]
    """The units in which these dates can be drawn."""


def timeline(posts: Iterable[ReadPost], dates: Dates, unit: str | None = None) -> Timeline:
    """Count the posts in the range of dates, including those before the last appointment."""
    dated = [(post.date.date(), post) for post in posts if post.date and dates.in_range(post.date)]
    if not dated:
        return Timeline(unit or WEEK, (), ())
    days = [day for day, _ in dated]
    first, last = dates.start or min(days), dates.end or max(*days, dates.since or date.min)
    sizes = {name: (last - first).days / length for name, length in _DAYS.items()}
    units = tuple(name for name in UNITS if name == YEAR or sizes[name] < MOST_PERIODS)
    if unit is None or unit not in units:
        unit = next((name for name, most in FITS.items() if sizes[name] < most), YEAR)
    held: defaultdict[date, list[ReadPost]] = defaultdict(list)
    for day, post in dated:
        held[start_of(day, unit)].append(post)
    starts = [start_of(last, unit)]
    while starts[-1] > first:
        starts.append(start_of(starts[-1] - timedelta(1), unit))
    return Timeline(unit, tuple(_period(start, held[start]) for start in reversed(starts)), units)


def start_of(day: date, unit: str) -> date:
    """A week starts on Monday."""
    if unit == WEEK:
        return day - timedelta(day.weekday())
    return day.replace(month=day.month if unit == MONTH else 1, day=1)


def _period(start: date, posts: list[ReadPost]) -> Period:
    stressed = [post for post in posts if post.stressed]
    return Period(
        start,
        tuple(post.index for post in posts),
        dict(Counter(c for post in posts for c in sorted({s.concept for s in post.counted}))),
        len(stressed),
        dict(Counter(post.area for post in stressed if post.area)),
        sum(not post.readable for post in posts),
    )
