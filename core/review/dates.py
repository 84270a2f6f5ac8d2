"""The dates that a review obeys."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime

from ..errors import InputError


@dataclass(frozen=True)
class Dates:
    """A review's three dates. Each includes its own day, and an undated post is within any."""

    since: date | None = None
    """The last appointment. Earlier posts are there only to be compared with."""
    start: date | None = None
    end: date | None = None

    def __post_init__(self) -> None:
        if self.start and self.end and self.end < self.start:
            raise InputError("The range of dates ends before it starts.")
        if self.since and self.end and self.end < self.since:
            raise InputError("The range of dates ends before the last appointment.")

    @property
    def first(self) -> date | None:
        """The first day that is shown."""
        return max(filter(None, (self.since, self.start)), default=None)

    def in_range(self, when: datetime | None) -> bool:
        return not when or (self.start or date.min) <= when.date() <= (self.end or date.max)

    def is_earlier(self, when: datetime | None) -> bool:
        """Whether it is before the day of the last appointment."""
        return bool(when and self.since and when.date() < self.since)

    def is_later(self, when: datetime | None) -> bool:
        """Whether it is after the range."""
        return bool(when and self.end and when.date() > self.end)


def as_date(value: object, name: str) -> date | None:
    """A date from a date, a time or its ISO spelling. Any other order of figures is ambiguous."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = datetime.fromisoformat(value.strip())
    if isinstance(value, datetime):
        value = value.date() if value == value else "pandas' NaT"
    if value is None or isinstance(value, date):
        return value
    raise InputError(f"Give {name} as a date, year first, such as 2025-06-30.")
