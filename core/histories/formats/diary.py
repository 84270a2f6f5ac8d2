"""Diaries and plain text: posts with a blank line between them, perhaps under date headings."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import chain, islice
from typing import NamedTuple

from .. import limits
from ..dates import in_sequence
from ..history import Note
from ..options import ReadOptions
from ..records import Found, Row

TOP_LINES = 200
"""The lines by which a text's layout is judged."""
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)\b\.?"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_HEADING = re.compile(
    rf"[#*_=\[\s-]{{0,12}}(?:date:\s*)?(?:(?P<weekday>{_WEEKDAY}),? (?:the |[-–] )?)?"
    rf"(?:(?P<day>{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY})(?:,? (?P<year>(?:19|20)\d\d))?"
    r"|(?P<figures>\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-](?:\d{4}|\d\d)"
    rf"|\d\d?-{_MONTH}-(?:\d{{4}}|\d\d)))"
    rf"(?:,? \(?{_WEEKDAY}\)?)?"
    r"(?:(?:,? (?:at |[-–] )?|T)(?P<clock>\d\d?(?::\d\d){1,2}(?: ?[ap]\.?m\.?)?|\d\d? ?[ap]m)"
    r"(?: ?(?-i:[A-Z]{1,4}T|UTC|Z)?(?:[+-][\d:]{1,5})?))?"
    r"[*_=#\]]*+(?:[\s.:*_=#-]*+$|(?::|\s[-–—|]|[–—])[*_]*+\s*+(?P<rest>\S.*))",
    re.IGNORECASE,
)
_ONLY_WEEKDAY = re.compile(r"[#*\s]{0,8}(mon|tues|wednes|thurs|fri|satur|sun)day[:*\s]*", re.I)
_RULE = re.compile(r"\s*[-=*_~]{3,}\s*")
_LEAP_YEAR = 2000

Lines = Callable[[], Iterable[str]]
"""Gives a text's lines from the start, each time that it is called."""


class Heading(NamedTuple):
    day: str
    has_year: bool
    weekday: int | None
    clock: str
    rest: str
    """What follows the date on its line."""


def heading(line: str) -> Heading | None:
    """The date that this line is, or starts with."""
    if not (found := _HEADING.match(line.replace("\xa0", " ").replace("\u202f", " ").strip())):
        return None
    day = found["figures"] or f"{found['day'].replace('.', '')} {found['year'] or _LEAP_YEAR}"
    weekday = _WEEKDAYS.index(found["weekday"][:3].lower()) if found["weekday"] else None
    has_year = bool(found["figures"] or found["year"])
    return Heading(day, has_year, weekday, found["clock"] or "", found["rest"] or "")


def days_of(headings: Sequence[Heading], options: ReadOptions) -> list[date | None]:
    """A heading with no year takes the one that puts it nearest to its neighbour."""
    whole = [found for found in headings if found.has_year]
    read = iter(in_sequence([(h.day, h.weekday) for h in whole], options.day_first))
    days = [next(read) if found.has_year else None for found in headings]
    near = next(filter(None, days), None)
    for at, found in enumerate(headings):
        if not found.has_year:
            days[at] = _with_year(found, near)
        near = days[at] or near
    return days


def _with_year(found: Heading, near: date | None) -> date | None:
    """With no neighbour, only a weekday can tell: it is then the latest such day."""
    (day,), today = in_sequence([(found.day, None)], None), date.today()
    days = []
    for year in range(near.year - 1, near.year + 2) if near else range(today.year, 2000, -1):
        with suppress(ValueError):  # 29 February
            days += [day.replace(year=year)] if day else []
    if near:
        return min(days, key=lambda day: abs(day - near), default=None)
    return next((day for day in days if day <= today and day.weekday() == found.weekday), None)


def read(lines: Lines, options: ReadOptions, unit: str = "line") -> Iterator[Found]:
    """``unit`` is "paragraph" where the lines are not the file's own."""
    top = [line for line in islice(lines(), TOP_LINES) if line.strip()]
    # One line that starts with a date, in the middle of a text, is more likely a sentence.
    inline = bool(top and heading(top[0])) or sum(bool(heading(line)) for line in top) > 1

    def heading_of(line: str) -> Heading | None:
        return found if (found := heading(line)) and (inline or not found.rest) else None

    def all_days() -> Iterator[date | None]:
        headings = list(islice(filter(None, map(heading_of, lines())), limits.POSTS + 1))
        limits.check(len(headings), limits.POSTS, "dates in a diary")
        yield from days_of(headings, options)

    days, day, clock = all_days(), None, ""
    post: list[str] = []
    size = count = length = start = 0
    for number, line in enumerate(chain(lines(), [""]), 1):
        found = heading_of(line)
        weekday = day and _ONLY_WEEKDAY.fullmatch(line)
        is_break = not line.strip() or bool(day and _RULE.fullmatch(line))
        if post and (found or weekday or is_break):
            count, length = count + 1, len(post)
            where = f"{unit} {start if unit == 'line' else count}"
            yield Row(where, "\n".join(post).strip(), date=f"{day} {clock}" if day else "")
            post, size = [], 0
        if found:
            day, clock, line = next(days, None), found.clock, found.rest
            if not day:
                message = "A heading has no year or is no real date, so its posts are undated"
                yield Note(message, f"line {number}" if unit == "line" else "")
        elif day and weekday:
            ahead = (_WEEKDAYS.index(weekday[1][:3].lower()) - day.weekday()) % 7
            day, clock, line = day + timedelta(ahead), "", ""
        if line.strip() and not is_break:
            start, size = start if post else number, size + len(line)
            post.append(line.rstrip())
            if size > limits.RECORD_CHARACTERS:
                what = f"characters in a post, at line {start}"
                limits.check(size, limits.RECORD_CHARACTERS, what)
    if count == 1 and length > 1 and not day:
        yield Note("With no blank line to separate posts, the text was read as one post")


def day_in_name(name: str) -> str:
    """The date of a file that is named after its day, as notes apps name them."""
    with suppress(ValueError):
        return f"{datetime.strptime(name[:10].replace('_', '-'), '%Y-%m-%d'):%Y-%m-%d}"
    return ""
