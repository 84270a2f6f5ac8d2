"""Time zones as files spell them. Every name, city and abbreviation is looked up in zoneinfo."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

OFFSET = re.compile(r"(?:GMT|UTC?) ?([+-] ?\d[\d:.]*)", re.IGNORECASE)
_ABBREVIATED = (
    "new york, chicago, denver, los angeles, anchorage, honolulu, halifax, london, lisbon, paris, "
    "athens, moscow, johannesburg, lagos, nairobi, hong kong, tokyo, seoul, perth, adelaide, "
    "sydney, auckland"
)
"""The cities whose abbreviations are known."""
SHARED = ("CST", "IST")
"""Abbreviations that several zones use: China's and America's; India's, Ireland's and Israel's."""
_REGIONS = {"eastern": "new york", "central": "chicago", "mountain": "denver"}
_REGIONS |= {"pacific": "los angeles", "british": "london", "gmt": "london", "india": "kolkata"}
_REGIONS |= {"et": "new york", "ct": "chicago", "mt": "denver", "pt": "los angeles"}
_REGIONS |= {"central european": "paris", "eastern european": "athens", "sgt": "singapore"}
_AFTER_A_REGION = re.compile(r"( standard| daylight| summer)?( time)?( \(us & canada\))?$")
_CITY = re.compile(r"(?:Africa|America|Asia|Australia|Europe|Pacific)/(?!(?:Nor|Sou)th$|West$)")


@lru_cache(256)
def named(written: str) -> tzinfo | None:
    """Such as +0530, -5, UTC+9, EST or Europe/London. ``None`` if it is unknown or ambiguous."""
    written = written[:80].strip().replace("\u2212", "-").lower()
    if written in ("utc", "gmt", "z", "ut", "coordinated universal time", "greenwich mean time"):
        return UTC
    if place := _place(written):  # before offsets: Etc/GMT+5 is five hours behind
        return place
    if offset := OFFSET.search(written):
        # A menu's "(GMT-05:00) Eastern Time" gives the winter's offset all year.
        place = _place(written[offset.end() :].removeprefix(")").strip())
        return place or _offset(offset[1].replace(" ", ""), is_clock=True)
    return _abbreviated(written) if written.isalpha() else _offset(written, is_clock=False)


def _place(written: str) -> tzinfo | None:
    name = _places().get(_REGIONS.get(_AFTER_A_REGION.sub("", written), written))
    return ZoneInfo(name) if name else None


@cache
def _places() -> dict[str, str]:
    """Each zone's name, by that name and by its city, in lower case."""
    names = sorted(name for name in available_timezones() if "/" in name)
    cities = {name.split("/")[-1].replace("_", " "): name for name in names if _CITY.match(name)}
    return {key.lower(): name for key, name in (cities | {name: name for name in names}).items()}


def _abbreviated(written: str) -> tzinfo | None:
    """Such as EST or EDT, which is what one of the cities calls its winter or summer time."""
    if written.upper() in SHARED:
        return None
    zones = map(_place, _ABBREVIATED.split(", "))
    moments = (datetime(2025, month, 15, tzinfo=zone) for zone in zones for month in (1, 7))
    found = next((at for at in moments if at.tzname() == written.upper()), None)
    return timezone(found.utcoffset() or timedelta(0)) if found else None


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
