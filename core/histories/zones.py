"""Time zones as files spell them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

OFFSET = re.compile(r"(?:GMT|UTC?) ?([+-] ?\d[\d:.]*)", re.IGNORECASE)
_ABBREVIATED = (
    *("new york", "chicago", "denver", "los angeles", "anchorage", "honolulu", "halifax"),
    *("london", "lisbon", "paris", "athens", "moscow", "johannesburg", "lagos", "nairobi"),
    *("hong kong", "tokyo", "seoul", "perth", "adelaide", "sydney", "auckland"),
)
"""The cities whose abbreviations are known. IST is left out, since three countries use it."""
_REGIONS = {"eastern": "America/New_York", "central": "America/Chicago"}
_REGIONS |= {"mountain": "America/Denver", "pacific": "America/Los_Angeles"}
_REGIONS |= {"british": "Europe/London", "india": "Asia/Kolkata", "gmt": "Europe/London"}
_REGIONS |= {"central european": "Europe/Paris", "eastern european": "Europe/Athens"}
_REGIONS |= {
    f"{name[0]}t": _REGIONS[name] for name in ("eastern", "central", "mountain", "pacific")
}
_REGION = re.compile(r"(.+?)(?: standard| daylight| summer)?(?: time)?(?: \(us & canada\))?")


@lru_cache(256)
def named(written: str) -> tzinfo | None:
    """Such as +0530, -5, UTC+9, EST or Europe/London. ``None`` if it is unknown or ambiguous."""
    written = written[:80].strip().replace("\u2212", "-").lower()
    if written in ("utc", "gmt", "z", "ut", "coordinated universal time", "greenwich mean time"):
        return UTC
    if written.isalpha() and written in _abbreviations():
        return _abbreviations()[written]
    if "/" in written and written in _places():  # before offsets: Etc/GMT+5 is five hours behind
        return ZoneInfo(_places()[written])
    if offset := OFFSET.search(written):
        # A menu's "(GMT-05:00) Eastern Time" gives the winter's offset all year.
        place = _region(written[offset.end() :].removeprefix(")").strip())
        return place or _offset(offset[1].replace(" ", ""), is_clock=True)
    return _region(written) or _offset(written, is_clock=False)


def _region(written: str) -> tzinfo | None:
    """A region, or a city that has a zone of its own."""
    if not (found := _REGION.fullmatch(written)):
        return None
    name = _REGIONS.get(found[1]) or _cities().get(written)
    return ZoneInfo(name) if name else None


@cache
def _abbreviations() -> dict[str, tzinfo]:
    """Such as EST and EDT, from what the cities call their winter and summer time."""
    zones = (ZoneInfo(_cities()[city]) for city in _ABBREVIATED)
    moments = [datetime(2025, month, 15, tzinfo=zone) for zone in zones for month in (1, 7)]
    named = {f"{at:%Z}".lower(): timezone(at.utcoffset() or timedelta(0)) for at in moments}
    return named | {"sgt": timezone(timedelta(hours=8))}  # which zoneinfo calls +08


@cache
def _cities() -> dict[str, str]:
    continents = ("Africa/", "America/", "Asia/", "Australia/", "Europe/", "Pacific/")
    names = sorted(name for name in _places().values() if name.startswith(continents))
    cities = {name.rpartition("/")[2].replace("_", " ").lower(): name for name in names}
    return {city: name for city, name in cities.items() if city not in ("north", "south", "west")}


@cache
def _places() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def _offset(written: str, is_clock: bool) -> tzinfo | None:
    sign, digits = (-1 if written.startswith("-") else 1), written.lstrip("+-")
    if re.fullmatch(r"\d\d?(\.(0+|50?|75))?", digits):
        minutes = float(digits) * 60
    elif re.fullmatch(r"[1-9]\d{3,4}", digits) and int(digits) % 900 == 0:
        minutes = int(digits) / 60  # seconds, as X gives them
    elif clock := re.fullmatch(r"(\d\d?):?(00|30|45)", digits):
        minutes = int(clock[1]) * 60 + int(clock[2])
        # A spreadsheet turns -0300 into -300, which is also how minutes are written.
        is_bare = digits.isdigit() and len(digits) == 3 and written[0] != "+"
        if is_bare and not is_clock and int(digits) % 30 == 0:
            return None
    else:
        return None
    return timezone(timedelta(minutes=sign * minutes)) if minutes <= 14 * 60 else None
