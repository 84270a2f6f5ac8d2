"""Dates as files spell them."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize
from zoneinfo import ZoneInfo

from . import zones
from .options import AmbiguousError

_MISSING = frozenset(
    {"", "na", "n/a", "nan", "nat", "none", "null", "-", "unknown", "[not completed]"}
)
_NUMBER = re.compile(r"[0-9]{1,19}([.,][0-9]*)?([eE]\+?[0-9]{1,2})?")
_EITHER_ORDER = re.compile(r"(?<![\d:./-])(\d\d?) ?([./-]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
_DAY_NUMBER = re.compile(r"^[2-7]\d{4}(?= \d)")
_COMPACT = re.compile(r"(19|20)\d{6}(\d{6})?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_REMARK = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]$")
_ZONE_NAME = re.compile(
    r"\s([A-Za-z]+(?:/[A-Za-z_-]+){1,2}|(?![AaPp][Mm] )(?:[A-Za-z]+ ){1,3}[Tt]ime|[ECMP]T)$"
)
_NAME_AFTER_OFFSET = re.compile(r"(?:(?<= [+-]\d{4})|(?<=[+-]\d\d:\d\d)) [A-Z]{3,5}$")
ABBREVIATION = re.compile(r"(?<=[\dMm])(?<![+-]\d{4}) \(?((?!UTC|GMT)[A-Z]{2,4}T)\b\)?")
_HAS_CLOCK = re.compile(r":|\d\s*[ap]\.?m|\dT\d|^\d{14}$|^\d{5}[.,]\d*[1-9]", re.IGNORECASE)
_YEARS = range(1900, 2200)


class UnreadableDateError(Exception):
    """The value is not a date."""


class Moment(NamedTuple):
    """A date as a ``Post`` holds it. One with no time zone anywhere is stored as if in UTC."""

    date: datetime
    offset: timedelta | None


def is_blank(written: str) -> bool:
    return written.strip().lower() in _MISSING


class FileDates:
    """The dates of one file, which all put day and month in the same order.

    ``everything`` gives them all again. It is called only to settle a date like 01/02/2024, or CST.
    An order that was chosen for several files is not ``binding``: this file's own dates come first.
    """

    def __init__(
        self, day_first: bool | None, everything: Callable[[], Iterable[str]], binding: bool = True
    ) -> None:
        self.day_first = day_first if binding else None
        self.otherwise = day_first
        self.everything = everything

    def parse(self, written: str, where: str, zone: tzinfo | None = None) -> Moment | None:
        """The date, or ``None`` for a blank. ``zone`` is for a time of day that names none."""
        if is_blank(written):
            return None
        if len(written := written.strip()) > 120:
            raise UnreadableDateError
        written = normalize("NFKC", written).replace("\u2212", "-")
        written = _DAY_NUMBER.sub(_as_day, written)
        if not zone and "CST" in written and self._has_central_summer:
            zone = timezone(timedelta(hours=-6))
        day_first = False
        if parts := _EITHER_ORDER.search(written):
            first, second = int(parts[1]), int(parts[3])
            if self.day_first is None and first != second and max(first, second) <= 12:
                self.day_first = self._order(f"The date {parts[0]} at {where}")
            day_first = first > 12 if self.day_first is None else self.day_first
            if (second if day_first else first) > 12:
                raise UnreadableDateError
        try:
            date = _from_number(written) or _from_words(written, day_first, zone)
            if date.year not in _YEARS:
                raise UnreadableDateError
            if not date.tzinfo:
                if not (zone and _HAS_CLOCK.search(written)):  # it stays the day that was written
                    return Moment(date.replace(tzinfo=UTC), timedelta(0))
                date = date.replace(tzinfo=zone)
            return Moment(date.astimezone(UTC), _offset(date, zone))
        except (ValueError, ArithmeticError, TypeError):
            raise UnreadableDateError from None

    @cached_property
    def _has_central_summer(self) -> bool:
        """China has no summer time, so a CDT shows that the file's CST is America's."""
        return any("CDT" in written[:120] for written in self.everything())

    def _order(self, subject: str) -> bool:
        orders = set()
        for written in self.everything():
            if parts := _EITHER_ORDER.search(written[:80]):
                low, high = sorted((int(parts[1]), int(parts[3])))
                if low <= 12 < high <= 31:
                    orders.add(int(parts[1]) == high)
        if len(orders) == 1:
            return orders.pop()
        if self.otherwise is not None:
            return self.otherwise
        others = "the file's other dates use both" if orders else "no other date settles it"
        raise _unsettled(subject, others)


def date_or_none(written: str, day_first: bool) -> datetime | None:
    """A date by itself, in UTC, where one that cannot be read is no fault."""
    with suppress(UnreadableDateError):
        return (moment := FileDates(day_first, list).parse(written, "")) and moment.date
    return None


def in_sequence(
    written: Sequence[tuple[str, int | None]], day_first: bool | None
) -> list[date | None]:
    """The days of a chat or a diary, each written with its weekday or with ``None``.

    They follow one another, which often settles an order that no single date does.
    """

    def read(order: bool) -> list[date | None]:
        dates = {day: date_or_none(day, order) for day in {day for day, _ in written}}
        return [(found := dates[day]) and found.date() for day, _ in written]

    def faults(order: bool) -> tuple[int, bool, int, bool]:
        pairs = [(d, weekday) for d, (_, weekday) in zip(both[order], written, strict=True) if d]
        days = [day for day, _ in pairs]
        return (
            len(written) - len(days),
            day_first is not None and order != day_first,
            sum(weekday not in (None, day.weekday()) for day, weekday in pairs),
            sorted(days) not in (days, days[::-1]),
        )

    both = {order: read(order) for order in (True, False)}
    if both[True] != both[False] and faults(True) == faults(False):
        unclear = next(w for (w, _), a, b in zip(written, *both.values(), strict=True) if a != b)
        raise _unsettled(f"The date {unclear}", "no other date settles it")
    return both[min(both, key=faults)]


def _unsettled(subject: str, cause: str) -> AmbiguousError:
    message = f"{subject} could be day first or month first, and {cause}. Choose the order."
    return AmbiguousError(message, "day_first")


def _offset(date: datetime, zone: tzinfo | None) -> timedelta | None:
    """Sites store every post in UTC, so UTC says nothing of where the writer was."""
    if date.utcoffset() or isinstance(date.tzinfo, ZoneInfo):
        return date.utcoffset()
    return date.astimezone(zone).utcoffset() if zone and zone is not UTC else None


def _as_day(number: re.Match[str]) -> str:
    """A spreadsheet's day number, which a time of day follows."""
    return f"{_SPREADSHEET_EPOCH + timedelta(days=int(number[0])):%Y-%m-%d}"


def _from_number(written: str) -> datetime | None:
    """20240301, a spreadsheet's day number, or Unix time in seconds down to nanoseconds."""
    if not _NUMBER.fullmatch(written):
        return None
    if _COMPACT.fullmatch(written):
        return datetime.strptime(written.ljust(14, "0"), "%Y%m%d%H%M%S")
    number = float(written.replace(",", "."))
    if 20_000 < number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if number < 1e8:
        raise UnreadableDateError
    while number > 1e11:
        number /= 1000
    return _UNIX_EPOCH + timedelta(seconds=number)


def _from_words(written: str, day_first: bool, otherwise: tzinfo | None) -> datetime:
    try:
        return datetime.fromisoformat(written.replace(" UTC", "Z") if ":" in written else written)
    except ValueError:
        from dateutil import parser

    def zone_of(name: str | None, offset: int | None) -> int | tzinfo | None:
        if offset is not None or name is None:
            return offset
        if (zone := zones.named(name) or otherwise) or name.endswith("T"):  # such as CST or BRT
            return zone
        raise UnreadableDateError

    written, zone = _apart(written)
    # Without a default, dateutil takes a missing year from today.
    date = parser.parse(written, default=datetime.min, dayfirst=day_first, tzinfos=zone_of)
    return date.replace(tzinfo=zone) if zone and not date.tzinfo else date


def _apart(written: str) -> tuple[str, tzinfo | None]:
    """Take off the zones that dateutil refuses or misreads: to it, GMT+2 is two hours behind."""
    written, zone = _NAME_AFTER_OFFSET.sub("", written), None
    written = ABBREVIATION.sub(r" \1", written)
    if remark := _REMARK.search(written) or _ZONE_NAME.search(written):
        written, zone = written[: remark.start()], zones.named(remark[1])
    if offset := zones.OFFSET.search(written):
        written, zone = written.replace(offset[0], " "), zones.named(offset[0])
    if zone is None and (offset or (remark and not re.search(r"[+-]\d\d:?\d\d$", written))):
        raise UnreadableDateError
    return written, zone
